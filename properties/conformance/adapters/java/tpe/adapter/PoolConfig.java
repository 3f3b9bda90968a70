package tpe.adapter;

import com.google.gson.JsonObject;

/** The argument of "create". */
final class PoolConfig {
    final int core;
    final int max;
    final long keepAliveMillis;
    final String queue;
    final int capacity;
    final String policy;

    PoolConfig(JsonObject json) {
        core = json.get("core").getAsInt();
        max = json.get("max").getAsInt();
        keepAliveMillis = json.get("keepAlive").getAsLong();
        queue = json.get("queue").getAsString();
        capacity = json.get("capacity").getAsInt();
        policy = json.get("policy").getAsString();
    }
}
