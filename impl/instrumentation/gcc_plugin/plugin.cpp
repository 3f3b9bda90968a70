// Mends two faults of GCC's hooks for ThreadSanitizer. They miss a struct that is passed by value,
// or that takes the result of a call, as in `last = Clock::now()`. And they count a struct's
// padding as read by a copy.

// GCC's headers compile only in this order.
// clang-format off
#include <gcc-plugin.h>
#include <plugin-version.h>
#include <tree.h>
#include <gimple.h>
#include <gimple-iterator.h>
#include <gimplify.h>
#include <gimplify-me.h>
#include <tree-cfg.h>
#include <tree-pass.h>
#include <context.h>
#include <diagnostic-core.h>
#include <stringpool.h>
#include <attribs.h>
#include <asan.h>
// clang-format on

namespace {

// A struct or an array of a constant size, in memory that another thread may reach.
bool needsHook(tree operand) {
    tree type = TREE_TYPE(operand);
    if (!AGGREGATE_TYPE_P(type) || int_size_in_bytes(type) <= 0 || default_is_empty_record(type) ||
        !ADDR_SPACE_GENERIC_P(TYPE_ADDR_SPACE(type))) {
        return false;
    }
    tree base = get_base_address(operand);
    if (VAR_P(base) && is_global_var(base)) {
        return true;
    }
    return DECL_P(base) ? TREE_ADDRESSABLE(base) != 0 : REFERENCE_CLASS_P(base);
}

// Without the padding at its end, where a derived class may keep members of its own.
tree dataSizeOf(tree type) {
    if (!RECORD_OR_UNION_TYPE_P(type)) {
        return TYPE_SIZE_UNIT(type);
    }
    HOST_WIDE_INT bits = 0;
    for (tree member = TYPE_FIELDS(type); member != NULL_TREE; member = DECL_CHAIN(member)) {
        if (TREE_CODE(member) == FIELD_DECL && tree_fits_shwi_p(DECL_SIZE(member))) {
            bits = MAX(bits, int_bit_position(member) + tree_to_shwi(DECL_SIZE(member)));
        }
    }
    return size_int(CEIL(bits, BITS_PER_UNIT));
}

gcall* rangeHook(built_in_function hook, tree address, tree operand, const gimple* access) {
    gcall* const hookCall =
        gimple_build_call(builtin_decl_implicit(hook), 2, address, dataSizeOf(TREE_TYPE(operand)));
    gimple_set_location(hookCall, gimple_location(access));
    return hookCall;
}

gimple_seq hookFor(built_in_function hook, tree operand, const gcall* call) {
    gimple_seq statements = nullptr;
    tree address = force_gimple_operand(build_fold_addr_expr(unshare_expr(operand)), &statements,
                                        /*simple=*/true, NULL_TREE);
    gimple_seq_add_stmt(&statements, rangeHook(hook, address, operand, call));
    return statements;
}

void addHooksAroundCall(gimple_stmt_iterator& position) {
    auto* const call = dyn_cast<gcall*>(gsi_stmt(position));
    if (call == nullptr || gimple_call_internal_p(call)) {
        return;
    }
    for (unsigned index = 0; index < gimple_call_num_args(call); ++index) {
        if (tree argument = gimple_call_arg(call, index); needsHook(argument)) {
            gsi_insert_seq_before(&position, hookFor(BUILT_IN_TSAN_READ_RANGE, argument, call),
                                  GSI_SAME_STMT);
        }
    }
    // A result that the callee builds in place may be shared by the time it returns.
    tree result = gimple_call_lhs(call);
    if (result == NULL_TREE || gimple_call_return_slot_opt_p(call) || !needsHook(result)) {
        return;
    }
    gimple_seq hook = hookFor(BUILT_IN_TSAN_WRITE_RANGE, result, call);
    if (!stmt_ends_bb_p(call)) {
        gsi_insert_seq_after(&position, hook, GSI_CONTINUE_LINKING);
    } else if (edge onReturn = find_fallthru_edge(gimple_bb(call)->succs)) {
        gsi_insert_seq_on_edge(onReturn, hook);
    }
}

bool isReadHook(const gimple* statement) {
    tree callee = is_gimple_call(statement) ? gimple_call_fndecl(statement) : NULL_TREE;
    if (callee == NULL_TREE || !fndecl_built_in_p(callee, BUILT_IN_NORMAL)) {
        return false;
    }
    const built_in_function hook = DECL_FUNCTION_CODE(callee);
    return hook == BUILT_IN_TSAN_READ_RANGE ||
           (hook >= BUILT_IN_TSAN_READ1 && hook <= BUILT_IN_TSAN_READ16);
}

// The sanitizer has just put each read's hook right before that read.
void narrowHookOfCopy(gimple_stmt_iterator& position) {
    const gimple* const copy = gsi_stmt(position);
    gimple_stmt_iterator before = position;
    gsi_prev(&before);
    if (!gimple_assign_load_p(copy) || gsi_end_p(before) || !isReadHook(gsi_stmt(before))) {
        return;
    }
    tree source = gimple_assign_rhs1(copy);
    if (RECORD_OR_UNION_TYPE_P(TREE_TYPE(source)) && needsHook(source)) {
        tree address = gimple_call_arg(gsi_stmt(before), 0);
        gcall* const hook = rangeHook(BUILT_IN_TSAN_READ_RANGE, address, source, copy);
        gimple_move_vops(hook, gsi_stmt(before));
        gsi_replace(&before, hook, /*update_eh_info=*/false);
    }
}

// GCC's pass "tsan" adds the hooks if it optimises, and else "tsan0", whose place is later.
void mendLast(gimple_stmt_iterator& position) {
    if (optimize == 0) {
        narrowHookOfCopy(position);
    }
    addHooksAroundCall(position);
}

constexpr pass_data description{.type = GIMPLE_PASS,
                                .name = "tpe_hooks",
                                .optinfo_flags = OPTGROUP_NONE,
                                .tv_id = TV_NONE,
                                .properties_required = PROP_ssa | PROP_cfg,
                                .properties_provided = 0,
                                .properties_destroyed = 0,
                                .todo_flags_start = 0,
                                .todo_flags_finish = TODO_update_ssa};

class EachStatement final : public gimple_opt_pass {
public:
    using Mend = void (*)(gimple_stmt_iterator&);

    explicit EachStatement(Mend mend) : gimple_opt_pass(description, g), mend_(mend) {}

    opt_pass* clone() override { return new EachStatement(mend_); }
    bool gate(function* /*body*/) override { return sanitize_flags_p(SANITIZE_THREAD); }

    unsigned execute(function* body) override {
        basic_block block = nullptr;
        FOR_EACH_BB_FN(block, body) {
            for (auto position = gsi_start_bb(block); !gsi_end_p(position); gsi_next(&position)) {
                mend_(position);
            }
        }
        gsi_commit_edge_inserts();
        return 0;
    }

private:
    Mend mend_;
};

void runAfterEach(const char* sanitizerPass, EachStatement::Mend mend, const char* plugin) {
    register_pass_info pass{new EachStatement(mend), sanitizerPass, 0, PASS_POS_INSERT_AFTER};
    register_callback(plugin, PLUGIN_PASS_MANAGER_SETUP, nullptr, &pass);
}

}  // namespace

// NOLINTBEGIN(readability-identifier-naming): GCC's names

// GCC loads no plugin without this. The MIT licence is compatible.
int plugin_is_GPL_compatible;

int plugin_init(plugin_name_args* plugin, plugin_gcc_version* version) {
    if (!plugin_default_version_check(version, &gcc_version)) {
        inform(UNKNOWN_LOCATION,
               "tpe was built for another build of this compiler, so races on "
               "structs that are passed or returned by value go unseen");
        return 0;
    }
    runAfterEach("tsan", narrowHookOfCopy, plugin->base_name);
    runAfterEach("tsan0", mendLast, plugin->base_name);
    return 0;
}

// NOLINTEND(readability-identifier-naming)
