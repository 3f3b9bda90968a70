// GCC adds ThreadSanitizer's hooks to assignments only. So it misses a struct that is passed by
// value, or that takes the result of a call, as in `last = Clock::now()`. This pass adds those.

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

gimple_seq hookFor(built_in_function hook, tree operand, const gcall* call) {
    gimple_seq statements = nullptr;
    tree address = force_gimple_operand(build_fold_addr_expr(unshare_expr(operand)), &statements,
                                        /*simple=*/true, NULL_TREE);
    gcall* const hookCall =
        gimple_build_call(builtin_decl_implicit(hook), 2, address, dataSizeOf(TREE_TYPE(operand)));
    gimple_set_location(hookCall, gimple_location(call));
    gimple_seq_add_stmt(&statements, hookCall);
    return statements;
}

void addHooksAround(gimple_stmt_iterator& position, gcall* call) {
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

constexpr pass_data description{.type = GIMPLE_PASS,
                                .name = "tpe_calls",
                                .optinfo_flags = OPTGROUP_NONE,
                                .tv_id = TV_NONE,
                                .properties_required = PROP_ssa | PROP_cfg,
                                .properties_provided = 0,
                                .properties_destroyed = 0,
                                .todo_flags_start = 0,
                                .todo_flags_finish = TODO_update_ssa};

class CallHooks final : public gimple_opt_pass {
public:
    CallHooks() : gimple_opt_pass(description, g) {}

    bool gate(function* /*body*/) override { return sanitize_flags_p(SANITIZE_THREAD); }

    unsigned execute(function* body) override {
        basic_block block = nullptr;
        FOR_EACH_BB_FN(block, body) {
            for (auto position = gsi_start_bb(block); !gsi_end_p(position); gsi_next(&position)) {
                auto* const call = dyn_cast<gcall*>(gsi_stmt(position));
                if (call != nullptr && !gimple_call_internal_p(call)) {
                    addHooksAround(position, call);
                }
            }
        }
        gsi_commit_edge_inserts();
        return 0;
    }
};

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
    // That is the last of the sanitizer's passes, at any level of optimisation.
    register_pass_info pass{new CallHooks, "tsan0", 1, PASS_POS_INSERT_AFTER};
    register_callback(plugin->base_name, PLUGIN_PASS_MANAGER_SETUP, nullptr, &pass);
    return 0;
}

// NOLINTEND(readability-identifier-naming)
