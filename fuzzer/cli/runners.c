/* The runners that -d and --oracle ask for. */
#include "fuzzer/cli/command.h"

static Status open_each(const Invocation *invocation, DeviceList devices, RunnerList *out, Error *error) {
    *out = (RunnerList){0};
    for (size_t i = 0; i < devices.count; i++) {
        Runner *runner = NULL;
        Status status = runner_open(devices.at[i], &invocation->runner, &runner, error);
        if (status != STATUS_OK) {
            cli_close_runners(*out);
            *out = (RunnerList){0};
            return status;
        }
        list_push(invocation->arena, out, runner);
    }
    return STATUS_OK;
}

Status cli_open_runners(const Invocation *invocation, RunnerList *out, Error *error) {
    DeviceList devices;
    TRY(devices_choose(invocation->arena, &invocation->devices, &devices, error));
    return open_each(invocation, devices, out, error);
}

void cli_close_runners(RunnerList runners) {
    for (size_t i = 0; i < runners.count; i++) runner_close(runners.at[i]);
}

Status cli_open_subject(const Invocation *invocation, bool all, RunnerList *out, Runner **subject, Error *error) {
    DeviceList devices;
    Device *first;
    TRY(devices_choose_subject(invocation->arena, &invocation->devices, all, &devices, &first, error));
    TRY(open_each(invocation, devices, out, error));
    for (size_t i = 0; i < devices.count; i++)
        if (devices.at[i] == first) *subject = out->at[i];
    return STATUS_OK;
}
