// timed REPORT SECONDS COMMAND...: runs COMMAND, and writes its wall time, CPU time and peak memory.
//
// A child's peak memory starts from its parent's, so the parent must be smaller than Python.
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <chrono>
#include <cstdio>
#include <cstdlib>

int main(int, char** words) {
    auto began = std::chrono::steady_clock::now();
    pid_t child = vfork();
    if (child == 0) {
        rlim_t seconds = atoi(words[2]);
        rlimit most = {seconds, seconds};
        setrlimit(RLIMIT_CPU, &most);
        execvp(words[3], words + 3);
        _exit(127);
    }
    int status;
    rusage used;
    if (child < 0 || wait4(child, &status, 0, &used) < 0) return 127;
    std::chrono::duration<double> wall = std::chrono::steady_clock::now() - began;
    auto seconds = [](timeval time) { return time.tv_sec + time.tv_usec / 1e6; };
    if (FILE* report = fopen(words[1], "w"))
        fprintf(report, "%f %f %ld\n", wall.count(), seconds(used.ru_utime) + seconds(used.ru_stime), used.ru_maxrss);
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}
