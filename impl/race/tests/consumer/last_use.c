// Two threads assign the result of a call to one struct.

#include <pthread.h>
#include <stddef.h>

struct Stamp {
    int day;
    int hour;
};

static struct Stamp lastUse;

static struct Stamp now(void) {
    return (struct Stamp){1, 2};
}

static void* touch(void* argument) {
    lastUse = now();
    return argument;
}

int main(void) {
    pthread_t other = 0;
    pthread_create(&other, NULL, touch, NULL);
    touch(NULL);
    pthread_join(other, NULL);
    return lastUse.day - 1;
}
