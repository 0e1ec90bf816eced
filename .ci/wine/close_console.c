// usage: close_console FILE COMMAND-LINE
// Starts a command, waits for FILE to appear, and then does to the command what Windows does when its console is closed:
// it calls the handlers on a new thread, and ends the process when they return, or after five seconds.
#include <windows.h>

int main(int count, char **arguments) {
    STARTUPINFOA startup = {sizeof startup};
    PROCESS_INFORMATION child;
    if (count != 3 || !CreateProcessA(NULL, arguments[2], NULL, NULL, TRUE, 0, NULL, NULL, &startup, &child)) return 2;
    while (GetFileAttributesA(arguments[1]) == INVALID_FILE_ATTRIBUTES) {
        if (WaitForSingleObject(child.hProcess, 50) != WAIT_TIMEOUT) return 3;
    }
    Sleep(1000);
    void *call_handlers = GetProcAddress(GetModuleHandleA("kernelbase"), "CtrlRoutine");
    HANDLE thread = CreateRemoteThread(child.hProcess, NULL, 0, call_handlers, (void *)CTRL_CLOSE_EVENT, 0, NULL);
    if (!thread) return 4;
    WaitForSingleObject(thread, 5000);
    TerminateProcess(child.hProcess, 1);
    return 0;
}
