package staging;

import com.sun.jdi.Bootstrap;
import com.sun.jdi.ClassType;
import com.sun.jdi.Field;
import com.sun.jdi.ThreadReference;
import com.sun.jdi.VMDisconnectedException;
import com.sun.jdi.VirtualMachine;
import com.sun.jdi.connect.Connector;
import com.sun.jdi.connect.LaunchingConnector;
import com.sun.jdi.event.AccessWatchpointEvent;
import com.sun.jdi.event.ClassPrepareEvent;
import com.sun.jdi.event.Event;
import com.sun.jdi.event.EventSet;
import com.sun.jdi.request.ClassPrepareRequest;
import com.sun.jdi.request.EventRequest;
import com.sun.jdi.request.EventRequestManager;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadPoolExecutor;

/**
 * Stops a thread inside ThreadPoolExecutor, where the class calls nothing that a program can
 * override. The program runs again under the JDK's debugger interface, which only delays it.
 */
public final class Breakpoint {
    private static final String DEBUGGED = "staging.debugged";
    private static final String POOL = ThreadPoolExecutor.class.getName();
    private static final Gate GATE = new Gate();

    private Breakpoint() { }

    /**
     * A gate for the first thread that is about to read the field in the method. Call it first in
     * main: it returns only in the second run. The JVM cannot exit until the gate is open.
     */
    public static Gate beforeRead(Class<?> program, String method, String field) throws Exception {
        if (!Boolean.getBoolean(DEBUGGED)) {
            VirtualMachine vm = launch(program);
            Process process = vm.process();
            try {
                watch(vm, method, field);
            } catch (VMDisconnectedException ended) {
                // The only way in which watching ends.
            }
            process.getInputStream().transferTo(System.out);
            process.getErrorStream().transferTo(System.err);
            System.exit(process.waitFor());
        }
        return GATE;
    }

    private static VirtualMachine launch(Class<?> program) throws Exception {
        LaunchingConnector launcher = Bootstrap.virtualMachineManager().defaultConnector();
        Map<String, Connector.Argument> arguments = launcher.defaultArguments();
        String classPath = System.getProperty("java.class.path");
        arguments.get("options").setValue("-D" + DEBUGGED + "=true -cp \"" + classPath + "\"");
        arguments.get("main").setValue(program.getName());
        return launcher.launch(arguments);
    }

    private static void watch(VirtualMachine vm, String method, String field) throws Exception {
        EventRequestManager requests = vm.eventRequestManager();
        ClassPrepareRequest loading = requests.createClassPrepareRequest();
        loading.addClassFilter(POOL);
        loading.enable();
        boolean stoppedOne = false;
        while (true) {
            EventSet events = vm.eventQueue().remove();
            Event event = events.eventIterator().next();
            if (event instanceof ClassPrepareEvent loaded) {
                Field watched = loaded.referenceType().fieldByName(field);
                EventRequest reading = requests.createAccessWatchpointRequest(watched);
                reading.setSuspendPolicy(EventRequest.SUSPEND_EVENT_THREAD);
                reading.enable();
            }
            if (!stoppedOne && event instanceof AccessWatchpointEvent read
                    && read.location().method().name().equals(method)) {
                stoppedOne = true;
                Stage.inBackground(() -> sendThroughGate(vm, read.thread()));
            } else {
                events.resume();
            }
        }
    }

    private static void sendThroughGate(VirtualMachine vm, ThreadReference thread) {
        ClassType self = (ClassType) vm.classesByName(Breakpoint.class.getName()).get(0);
        try {
            self.invokeMethod(thread, self.methodsByName("pass").get(0), List.of(),
                    ClassType.INVOKE_SINGLE_THREADED);
            thread.resume();
        } catch (VMDisconnectedException ended) {
            // The program ended before this thread had gone on.
        } catch (Exception failure) {
            failure.printStackTrace();
            vm.exit(1);
        }
    }

    static void pass() {
        GATE.pass();
    }
}
