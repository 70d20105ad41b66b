/* The steps that a run may take. A large case gets many, but an endless loop or a hopeless size must not use them up
 * before the user is told. So one group has a budget of its own, and a launch is held to the pace of its groups. */
#include "core/check/run/machine.h"

enum { STEPS_BETWEEN_REPORTS = 1 << 24 };

static void require_pace(Machine *m, double done) {
    const Budget *budget = &m->budget;
    double spent = (double)(m->steps - budget->launch_step), needed = (double)budget->launch_step + spent / done;
    if (spent < (double)m->limits.group_steps || needed <= (double)m->limits.steps) return;
    Problem problem = {.kind = "step-limit", .line = m->launch->line, .launch = m->launch_index};
    problem.message =
        string_format(m->arena,
                      "at the pace of its first groups the case takes %.0f million steps, and the limit "
                      "is %llu million; give it a smaller global size, or wait for --max-steps %.0f000000",
                      needed / 1e6, (unsigned long long)(m->limits.steps / 1000000), 2 * needed / 1e6);
    stop_with(m, CHECK_NOT_COMPARABLE, problem);
}

void budget_begin_group(Machine *m, uint64_t items_left) {
    Budget *budget = &m->budget;
    uint64_t left = m->steps < m->limits.steps ? m->limits.steps - m->steps : 0, own = m->limits.group_steps;
    budget->last_step = own && own < left ? m->steps + own : m->limits.steps;
    if (m->position.group == 0) {
        budget->launch_step = m->steps;
        budget->next_report = m->steps + STEPS_BETWEEN_REPORTS;
    }
    if (m->steps < budget->next_report) return;
    budget->next_report = m->steps + STEPS_BETWEEN_REPORTS;
    double done = 1 - (double)items_left / (double)launch_work_items(m->launch);
    if (own) require_pace(m, done);
    if (budget->progress) budget->progress("checking", m->launch->kernel, done);
}
