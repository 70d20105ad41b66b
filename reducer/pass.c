/* Asks each pass for its edits. */
#include "reducer/pass.h"

#include "core/base/random.h"
#include "reducer/influence.h"
#include "reducer/size.h"

#include <math.h>

static const Pass *const passes[] = {
#define PASS(name) &pass_##name,
#include "reducer/passes.def"
#undef PASS
};

static uint64_t edit_key(const Reduction *edit) {
    uint64_t key = hash_mix(hash_string(edit->pass->name), edit->choice);
    key = hash_mix(key, edit->node ? edit->node->line : 0);
    key = hash_mix(key, edit->launch ? edit->launch->line : 0);
    return hash_mix(key, edit->name ? hash_string(edit->name) : 0);
}

void survey_offer(Survey *survey, Reduction edit) {
    edit.pass = survey->pass;
    edit.key = edit_key(&edit);
    if (edit.forms == 0) edit.forms = 1;
    if (edit.gain == 0) edit.gain = edit.node ? size_of_node(edit.node) : 1;
    list_push(survey->arena, &survey->edits, edit);
}

double survey_chance(const Survey *survey, uint64_t size, double needed) {
    double share = fmin(1, (double)size / (double)survey->program_size);
    return fmax(0.02, 0.96 * pow(1 - share, needed));
}

ReductionList edits_list(Arena *arena, const Case *c, const Check *check, Symptom symptom) {
    Survey survey = {.arena = arena,
                     .c = c,
                     .check = check,
                     .symptom = symptom,
                     .program_size = size_of_program(c->program).code,
                     .matters = influence_find(arena, c->program)};
    NodeList nodes = c->program->nodes;
    for (size_t p = 0; p < COUNT_OF(passes); p++) {
        survey.pass = passes[p];
        if (survey.pass->list) survey.pass->list(&survey);
        for (size_t id = 1; survey.pass->list_at && id < nodes.count; id++) survey.pass->list_at(&survey, nodes.at[id]);
    }
    return survey.edits;
}
