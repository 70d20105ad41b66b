/* What the files that run Code share.
 *
 * Groups run one after another, and within a group each work-item runs until it reaches a barrier. Nothing depends
 * on that schedule: what another schedule could change is found as a race. At the first problem a run ends by a
 * long jump, so that the rules read as plain statements. */
#pragma once

#include "core/base/map.h"
#include "core/base/random.h"
#include "core/case/command.h"
#include "core/check/run/object.h"
#include "core/check/run/paths.h"
#include "core/check/run/run.h"

#include <setjmp.h>

typedef enum { USE_READ, USE_WRITE, USE_ATOMIC, USE_ATOMIC_LOAD } Use;

static inline bool use_writes(Use use) {
    return use == USE_WRITE || use == USE_ATOMIC;
}

/* An access made while the order of operands is open. */
typedef struct {
    const void *what; /* an object, a register, or a whole address space */
    uint32_t generation, from, to;
    bool writes, named;
    bool later; /* while comparing: it is of the present operand */
    const Node *node;
} Logged;
typedef LIST(Logged) Log;

/* A restrict pointer whose object can also be reached in another way. */
typedef struct {
    Object *object; /* NULL once it has ended */
    uint32_t restriction;
    const Var *var;
    Register owner; /* see I_RESTRICT */
    Map bytes;      /* how each was accessed */
} Watch;
typedef LIST(Watch) WatchList;

typedef struct {
    uint8_t *frame;
    uint32_t next;              /* instruction */
    const Instruction *waiting; /* its I_COLLECTIVE or I_SPLIT; NULL if it has finished */
    uint32_t index;             /* in its group */
    uint32_t linear_id;         /* in the launch */
    uint32_t local_id[3];
    uint64_t trips;
    uint64_t weight; /* see run/trace.c */
    uint32_t image_fences;
    unsigned logging;
    Log log;
    WatchList watches;
    Snapshots frames; /* see run/paths.c */
} WorkItem;

/* Which stamps of one address space are concurrent with the present access. */
typedef struct {
    uint32_t epoch;     /* those from here on are, but for... */
    uint32_t own;       /* ...this one */
    uint32_t stamp;     /* what the access is recorded as */
    uint32_t strangers; /* and so are those from here to the group's first */
    uint32_t sub_epoch; /* those of the work-item's own sub-group are not, if they come before this; or 0 */
} Window;

/* One side of an async copy that has not been waited for. */
typedef struct {
    Object *object;
    uint64_t offset, size, stride, count; /* of elements, in bytes */
    bool writes;
    uint64_t event;
    const Node *node;
} Transfer;

/* A cell that the present write shares with a concurrent one. */
typedef struct {
    uint32_t offset;
    Witness rival;
    bool was_exact;
    uint8_t before[1 << WIDEST_CELL_SHIFT];
} Clash;

/* A problem that the run has gone on after, in case a worse one follows. */
typedef enum {
    HOLDS_NOTHING,
    HOLDS_DOUBT,        /* not comparable; anything undefined replaces it */
    HOLDS_ATOMIC_ORDER, /* the same, but a race does not: the atomics may form a lock */
    HOLDS_WAIT,         /* undefined; only a race between groups replaces it, being what the wait fails to prevent */
    HOLDS_UNSET_LOCAL,  /* undefined; only a race on `suspect` replaces it, being the likely cause */
} Held;

/* Each of these parts of the Machine is changed only by the file that it names. */

/* run.c: how the launch is cut into groups, and which of them runs. */
typedef struct {
    bool running;
    uint64_t local_size[3], groups[3];
    uint64_t group, group_id[3];
    uint64_t extent[3];  /* of the present group, which at the launch's edge may be less than the local size */
    uint32_t group_size; /* the same */
    uint32_t full_size;  /* of a group that has the local size */
} Position;

/* sub_group.c. A work-item's seat is its sub-group's id times the size, plus its id within that. */
typedef struct {
    Dealing dealing;
    uint32_t *seat_of; /* by index in the group */
    WorkItem **seated; /* by seat */
    WorkItem **active; /* room for a part of one sub-group */
} SubGroups;

/* The work-items that make a call together, in the order of a scan. */
typedef struct {
    WorkItem **at;
    size_t count;
} Team;

/* What a barrier may fence. */
enum { FENCES_GLOBAL, FENCES_LOCAL, FENCES_IMAGES, FENCE_KINDS };

/* race.c */
typedef struct {
    uint32_t next_stamp, launch_stamp, group_stamp;
    LIST(uint32_t) group_stamps;
    Window windows[FENCE_KINDS];
    uint32_t *sub_epochs[FENCE_KINDS]; /* by sub-group, the epoch that its last barrier began */
    LIST(Clash) clashes;
} Races;

/* atomic.c: by word of memory. */
typedef struct {
    Map histories, waits, drifts;
} Atomics;

/* collective.c */
typedef struct {
    LIST(Transfer) transfers;
    uint64_t events;
} Copies;

/* printf.c */
typedef struct {
    Text text;
    bool mixed; /* see Printed */
    Map formats;
    const Launch *launch; /* the last that printed; the next two are about it */
    uint64_t printer;     /* 1 + the linear id of the last work-item that did */
    size_t bytes;         /* of the device's buffer */
} Printing;

/* host.c. Commands go by their index. */
typedef struct {
    size_t command;
    Box box;
    bool writes;
} HostAccess;

typedef struct {
    Handle handle;
    Object *object;
} SubBufferObject;

typedef struct {
    const Schedule *schedule;
    size_t command; /* the present one, which run.c sets */
    LIST(HostAccess) accesses;
    LIST(size_t) maps;                /* that are not yet unmapped */
    LIST(SubBufferObject) views;      /* of the present launch */
    size_t last_launch, last_printer; /* 1 + the command, or 0 */
} Host;

/* restrict.c */
typedef struct {
    WatchList watches;       /* of the kernel's parameters */
    LIST(uint32_t) based_on; /* for each restriction, the one before it */
} Restricts;

/* budget.c: counts of steps. */
typedef struct {
    uint64_t last_step; /* that the present group may take */
    uint64_t launch_step, next_report;
    CheckProgress *progress;
} Budget;

/* trace.c, and I_BLOCK. `nodes` is NULL without a trace. */
typedef struct {
    NodeTrace *nodes;
    uint64_t *block_runs, *block_balance;
    Rng weights;
    uint64_t weight_sum;
} Tracing;

typedef struct {
    Arena *arena;   /* freed after the run */
    Arena *results; /* for what goes into `out` */
    const Case *c;
    const Code *code;
    Limits limits;
    bool admits_same_value; /* see CheckOptions */
    FloatMode mode;
    Check *out;
    jmp_buf stop;
    Held held;
    const Object *suspect;
    Problem unset_output; /* the first copy of unset bytes into a buffer */
    uint64_t steps, memory;

    Object *buffers;
    LIST(Object *) locals; /* of this launch */
    Object **statics;      /* by object plan; NULL for a private one */
    Map layouts;
    uint8_t *blank_frame, *argument_frame;
    LIST(WorkItem *) items; /* as many as have waited at once */

    size_t launch_index;
    const Launch *launch;
    WorkItem *item;
    const Node *node;
    const Instruction *instruction; /* the last that could fork; see run/paths.c */

    Budget budget;
    Paths paths;
    Position position;
    SubGroups sub_groups;
    Races races;
    Atomics atomics;
    Copies copies;
    Printing printing;
    Restricts restricts;
    Host host;
    Tracing tracing;
    uint32_t identities; /* lanes.c: the last one given to an open float */
    Map pixel_writes;    /* image.c */
    Map products[3];     /* content.c: of halves, floats and doubles; see lane_from_bits() */
    LIST(Lane) passed;   /* exchange.c */
    Log sorted;          /* sequence.c */
} Machine;

static inline uint64_t *word_at(uint8_t *frame, Register where) {
    return (uint64_t *)(void *)(frame + where);
}

static inline Pointer *pointer_at(uint8_t *frame, Register where) {
    return (Pointer *)(void *)(frame + where);
}

static inline Vector *vector_at(uint8_t *frame, Register where) {
    return (Vector *)(void *)(frame + where);
}

/* problem.c: each of these is about m->node, in m->item. */
_Noreturn void stop(Machine *m, CheckVerdict verdict, const char *kind, const char *format, ...) PRINTF_LIKE(4);
_Noreturn void stop_with(Machine *m, CheckVerdict verdict, Problem problem);
_Noreturn void stop_for_value_error(Machine *m, const ValueError *error);
_Noreturn void stop_for_steps(Machine *m);
_Noreturn void stop_for_enum(Machine *m);
_Noreturn void stop_for_race_of_groups(Machine *m, Problem problem);
/* Records the first warning. */
void warn_of(Machine *m, Problem problem);
const char *unset_kind(Space space); /* "uninitialised-local" */
/* Records a problem, unless one is held already, and goes on. */
void hold(Machine *m, Held held, Problem problem);
Problem problem_here(Machine *m, const char *kind, const char *format, ...) PRINTF_LIKE(3);
/* These only return for local memory, where a race may yet explain the missing value. */
void report_unset(Machine *m, const Object *object, size_t offset, Content content);
void report_unset_lane(Machine *m, Gaps gaps, unsigned lane);
_Noreturn void stop_for_unset_variable(Machine *m);
uint32_t line_of(const Node *node);
/* An expression between backticks, shortened if it is long. */
const char *quoted(Machine *m, const Node *expression);
/* "tile[2][3].x", or "byte 5 of s" */
const char *place_name(Machine *m, const Object *object, size_t offset);
void global_id_of(const Machine *m, uint64_t group, uint64_t index, size_t id[3]);
const char *work_item_name(Machine *m, uint64_t group, uint32_t index);
const char *present_work_item_name(Machine *m, uint32_t index);

static inline void spend(Machine *m, uint64_t steps) {
    m->steps += steps;
    if (m->steps > m->budget.last_step) stop_for_steps(m);
}

/* budget.c */
void budget_begin_group(Machine *m, uint64_t items_left);

/* paths.c */
/* Like execute(), but on each of the work-item's paths. */
void paths_execute(Machine *m);
/* The outcome that the present path takes, if the error lists some; else the run stops. The instruction is run again
 * for the others, so it must not have changed anything yet. */
uint64_t paths_choose(Machine *m, const ValueError *error);
/* For a lane of a vector, which can hold all the outcomes at once. If it is only stored, it never forks. */
Lane paths_defer(Machine *m, Scalar scalar, const ValueError *error);
/* Gives the open integers among the lanes in `mask` their values on the present path. */
void paths_settle_lanes(Machine *m, Lane *lanes, unsigned mask);
/* For an effect that the journal cannot undo. */
void paths_require_one(Machine *m);
Problem paths_cause(Machine *m, const char *consequence);
_Noreturn void paths_give_up(Machine *m, const char *consequence);

/* journal.c. A work-item's private memory only matters if it goes on after a barrier. */
/* Before bytes change while `paths.active`. `type` is that of the store, or NULL. */
void journal_store(Machine *m, Object *object, size_t offset, size_t size, const Type *type);
void journal_forget(Machine *m, Object *object);
void journal_undo(Machine *m, size_t stores);
void journal_end_path(Machine *m, bool with_private);
void journal_join(Machine *m, bool with_private);
/* Gives each open integer that starts among the bytes its value on the present path. */
void journal_settle_integers(Machine *m, Object *object, size_t offset, size_t size);

/* object.c */
const Layout *layout_of(Machine *m, const Type *type);
/* The member that starts at or last before a byte of a struct. */
const Field *field_at(const Record *record, size_t offset);
Holder layout_member(const Layout *layout, size_t offset);
/* Counts memory that the kernel asks for against the limit. */
void memory_reserve(Machine *m, uint64_t bytes);
Object *object_new(Machine *m, const char *name, Space space, size_t size, size_t alignment);
Object *object_from_plan(Machine *m, const ObjectPlan *plan);
/* For a buffer or a __global variable, as a launch begins. */
void object_expire_pointers(Object *object);
void object_forget(Machine *m, Object *object);
Pointer object_address(Object *object);
Note *object_note(Machine *m, Object *object, size_t offset);

/* pointer.c */
/* For an access that pointer_reaches() refused. */
_Noreturn void stop_for_access(Machine *m, const Pointer *pointer, uint64_t size, size_t alignment);
/* Moves it for an access of `size` bytes; with 0, for pointer arithmetic. */
Pointer pointer_moved(Machine *m, const Pointer *pointer, __int128 distance, uint64_t size);
void run_pointer_operation(Machine *m, const Instruction *in);

static inline bool pointer_reaches(const Pointer *pointer, uint64_t size, size_t alignment) {
    const Object *object = pointer->object;
    return object && pointer->generation == object->generation && size <= pointer->high - pointer->offset &&
           !((pointer->offset | object->alignment) & (alignment - 1));
}

/* memory.c */
/* The plain access to `count` elements of a scalar. */
Access access_to(Scalar scalar, size_t count);
/* Everything about an access but its bytes: bounds, races, restrict, order. A write ends with memory_end(). */
void memory_begin(Machine *m, const Pointer *pointer, const Access *access, Use use);
/* These two take `value` in the form of a register. */
void memory_load(Machine *m, const Pointer *pointer, const Access *access, void *value);
void memory_store(Machine *m, const Pointer *pointer, const Access *access, const void *value);
uint64_t memory_load_integer(Machine *m, const Pointer *pointer, const Access *access, Scalar scalar);
void memory_store_integer(Machine *m, const Pointer *pointer, const Access *access, Scalar scalar, uint64_t bits);
/* `count` lanes side by side, all with values. */
void memory_load_lanes(Machine *m, const Pointer *pointer, const Access *access, size_t count, Lane *lanes);
void memory_store_lanes(Machine *m, const Pointer *pointer, const Access *access, size_t count, const Lane *lanes);

/* content.c: the bytes of an access that memory_begin() has allowed. */
/* Compilers cancel a pair of bit casts and then fuse the product within, so a float that is made from the bits of a
 * product gets its unrounded value back. */
void lane_note_bits_taken(Machine *m, Scalar scalar, const Lane *lane);
Lane lane_from_bits(const Machine *m, Scalar scalar, uint64_t bits);
/* BYTE_EXACT if the lane has a value; else BYTE_UNSET or BYTE_PADDING. */
Content content_get(Machine *m, const Object *object, size_t offset, Scalar scalar, bool untyped, Lane *out);
void content_put(Machine *m, Object *object, size_t offset, Scalar scalar, Tag tag, const Lane *lane);
Pointer content_get_pointer(Machine *m, const Object *object, size_t offset, const Access *access);
void content_put_pointer(Machine *m, Object *object, size_t offset, const Access *access, const Pointer *pointer);
void content_mark(Object *object, size_t offset, size_t size, Content content);
/* The effective type of the bytes must let them be read as the tag; their declared type, be read or written. */
void require_stored_as(Machine *m, const Object *object, size_t offset, size_t size, Tag tag);
void require_declared_as(Machine *m, const Object *object, size_t offset, size_t size, Tag tag);
void require_view(Machine *m, Object *object, size_t offset, const Access *access, Use use);
bool lane_is_open(const Machine *m, Scalar scalar, const Lane *lane);
void memory_copy(Machine *m, const Pointer *to, const Access *access, const Pointer *from, const Access *source);
void memory_zero(Machine *m, const Pointer *pointer, const Access *access);
void memory_spoil(Machine *m, const Pointer *record, const Member *member);

/* race.c */
void race_begin_launch(Machine *m);
void race_begin_group(Machine *m);
void race_fence(Machine *m, unsigned flags);
/* For the sub-group of m->item. */
void race_fence_sub_group(Machine *m, unsigned flags);
/* From now on accesses are m->item's, or those of an async copy. */
void race_act_as_item(Machine *m);
void race_act_as_copy(Machine *m);
/* What the present access is recorded as. */
uint32_t race_stamp(const Machine *m, Space space);
uint32_t race_image_stamp(const Machine *m);
/* Two writes only become a Clash, since the verdict depends on their values. */
void race_access(Machine *m, Object *object, uint32_t offset, uint64_t size, Use use);
/* Whether the bytes of the cell that starts here are its whole value, with no range or pointer behind them. */
bool race_cell_is_exact(const Object *object, size_t offset);
/* NULL if none of them is concurrent with the present access. */
const Witness *race_concurrent(const Machine *m, Space space, const Witnesses *witnesses);
void race_remember(const Machine *m, Space space, Witnesses *witnesses);
bool race_is_of_another_group(const Machine *m, Witness witness);
/* Whether any later access can be concurrent with one of them. */
bool race_still_matters(const Machine *m, Space space, const Witnesses *witnesses);
/* False for an async copy, which has only a group. */
bool race_identify(const Machine *m, Witness witness, uint64_t *group, uint32_t *index);
const char *witness_name(Machine *m, Witness witness);
/* Only returns for a doubt. */
void race_report(Machine *m, const Object *object, size_t offset, Use use, Witness other, Use other_use);
void race_report_clashes(Machine *m, const Object *object, const Type *stored);

static inline void memory_end(Machine *m, const Pointer *pointer, const Access *access) {
    if (m->races.clashes.count) race_report_clashes(m, pointer->object, access->type);
}

/* sequence.c */
void log_access(Machine *m, const void *what, uint32_t generation, uint32_t offset, const Access *access, bool writes);
/* An access to shared memory reads its address space, and a barrier writes it. */
void log_space(Machine *m, Space space, bool writes);
void run_order(Machine *m, const Instruction *in);

/* restrict.c */
void restrict_watch(Machine *m, WatchList *watches, const Var *var, Register owner, Pointer *pointer);

/* Those of one pointer; with an owner of 0, those of the kernel's parameters. */
void restrict_end(WatchList *watches, Register owner);
void restrict_access(Machine *m, const Pointer *pointer, uint64_t size, bool writes);
void run_restrict(Machine *m, const Instruction *in);
void handover_begin_launch(Machine *m);
void handover_restrict(Machine *m, Object *object, const Var *pointer);
void handover_access(Machine *m, const Pointer *pointer, uint64_t size, Use use);

/* lanes.c */
/* Each lane of the vector must have a value, and an open integer is given one. */
void require_operand_lanes(Machine *m, Register where, unsigned count);

/* The lanes in a register, whether or not they have values. A scalar integer is put in `spare`. */
static inline const Lane *lanes_in(uint8_t *frame, Register where, Scalar scalar, unsigned count, Lane *spare) {
    if (count > 1) return vector_at(frame, where)->lane;
    if (scalar >= SCALAR_HALF) return (const Lane *)(void *)(frame + where);
    *spare = (Lane){.bits = *word_at(frame, where)};
    return spare;
}

/* The same for an operand. */
static inline const Lane *lanes_get(Machine *m, Register where, Scalar scalar, unsigned count, Lane *spare) {
    if (count > 1) require_operand_lanes(m, where, count);
    return lanes_in(m->item->frame, where, scalar, count, spare);
}

/* The same for lanes that are only stored, and so may be open integers. */
const Lane *lanes_get_to_store(Machine *m, Register where, Scalar scalar, unsigned count, Lane *spare);
void lanes_put(Machine *m, Register where, Scalar scalar, unsigned count, const Lane *lanes);
void require_lanes(Machine *m, Gaps gaps, unsigned mask);
void run_arithmetic(Machine *m, const Instruction *in);
void run_lane_operation(Machine *m, const Instruction *in);

/* builtin.c */
uint64_t work_item_function(const Machine *m, Builtin builtin, uint64_t dimension);
const Lane *argument_lanes(Machine *m, const Instruction *in, size_t index, Lane *spare);
const Pointer *argument_pointer(const Machine *m, const Instruction *in, size_t index);
void run_pure(Machine *m, const Instruction *in);
void run_vector_access(Machine *m, const Instruction *in);

/* image.c */
void run_image(Machine *m, const Instruction *in);
void run_image_fence(Machine *m);

/* printf.c */
void run_printf(Machine *m, const Instruction *in);
/* A hash of what may have been printed. */
uint64_t printing_fingerprint(const Machine *m);
void printing_finish(Machine *m);

/* atomic.c */
void run_atomic(Machine *m, const Instruction *in);
void run_use_atomic(Machine *m, const Instruction *in);

/* collective.c */
/* An integer argument of the call at which the work-item waits. */
uint64_t argument_of(const WorkItem *item, size_t index);
/* The work-item has just stopped; it must have stopped where the first of its group or sub-group did. */
void collective_join(Machine *m, const WorkItem *first);
/* All of the team wait at one call. */
void collective_run(Machine *m, Team team);
void collective_end_group(Machine *m);
void transfers_access(Machine *m, const Object *object, uint64_t offset, uint64_t size, bool writes);

/* exchange.c: the collectives that pass values. m->item is the first of the team. */
void exchange_run(Machine *m, Team team);
/* What a call gives for a truth that it may give as any int but 0. */
uint64_t vote_value(Machine *m, const Instruction *in, bool truth);
/* m->node uses a value that the call did not give. */
_Noreturn void stop_for_absent_lane(Machine *m, const Node *call);

/* ballot.c */
typedef unsigned __int128 Ballot;
Ballot ballot_get(Machine *m, Register where);
void ballot_put(Machine *m, Register where, Ballot ballot);
void run_mask(Machine *m, const Instruction *in);

/* sub_group.c */
void sub_groups_deal(Machine *m, Dealing dealing);
uint32_t sub_group_count(const Machine *m);
uint32_t sub_group_of(const Machine *m, uint32_t index);
uint32_t sub_group_lane(const Machine *m, const WorkItem *item);
uint64_t sub_group_function(const Machine *m, Builtin builtin);
/* All of the group have stopped. Runs each sub-group on, until it has finished or waits for the whole group. */
void sub_groups_run(Machine *m);

/* host.c */
/* The present command, if it is no launch. */
void host_run(Machine *m);
Object *host_sub_buffer(Machine *m, const Argument *argument);
/* For an image that the launch may read. */
void host_require_pixels(Machine *m, const Object *image);
void host_end_launch(Machine *m);
void host_finish(Machine *m);

/* transfer.c */
void transfer_bytes(Machine *m, Object *to, size_t at, const Object *from, size_t source, size_t size);
/* `image` is the one on either side, or NULL. */
void transfer_box(Machine *m, const Box *to, const Box *from, const Buffer *image);
/* At the end of the case. Its first contents have passed through the image like any others. */
void transfer_read_back_image(Object *object);
void transfer_fill(Machine *m, const Box *box, const Argument *pattern);
void transfer_discard(Machine *m, const Box *box);

/* run.c */
void work_item_resume(Machine *m, WorkItem *item);
/* How far a group reaches in one dimension. */
uint64_t group_extent(const Machine *m, size_t dimension, uint64_t id);

/* trace.c */
void trace_begin(Machine *m);
/* `last`: no more work-items follow that could share a group with this one. */
void trace_weigh(Machine *m, WorkItem *item, bool last);
void trace_observe(Machine *m, const Node *node, const void *value);
void trace_end(Machine *m);

/* execute.c: runs m->item until it finishes or waits. */
void execute(Machine *m);

/* result.c */
/* A hash of what the buffers may hold. */
uint64_t result_fingerprint(Machine *m);
Allowed *result_allowed(Machine *m);
