// The links of std::list, std::map and std::set, which libstdc++.so changes where no hook sees it.

#include <initializer_list>

#include "impl/race/calls/call.hpp"

#define TPE_LIST_HOOK "_ZNSt8__detail15_List_node_base7_M_hookEPS0_"
#define TPE_UNHOOK "_ZNSt8__detail15_List_node_base9_M_unhookEv"
#define TPE_TRANSFER "_ZNSt8__detail15_List_node_base11_M_transferEPS0_S1_"
#define TPE_REVERSE "_ZNSt8__detail15_List_node_base10_M_reverseEv"
#define TPE_SWAP "_ZNSt8__detail15_List_node_base4swapERS0_S1_"
#define TPE_TREE_INSERT "_ZSt29_Rb_tree_insert_and_rebalancebPSt18_Rb_tree_node_baseS0_RS_"
#define TPE_TREE_ERASE "_ZSt28_Rb_tree_rebalance_for_erasePSt18_Rb_tree_node_baseRS_"
#define TPE_TREE_STEP(code) "_ZSt18_Rb_tree_" code "St18_Rb_tree_node_base"

namespace tpe::race {

struct ListNode {
    ListNode* next;
    ListNode* previous;
};

struct TreeNode {
    int colour;
    // In the header of a tree: the root.
    TreeNode* parent;
    TreeNode* left;
    TreeNode* right;
};

namespace {

void noteLinks(std::uintptr_t caller, std::initializer_list<const void*> links, bool isWrite) {
    const Call call(caller);
    for (const void* const link : links) {
        call.access(link, sizeof(void*), isWrite);
    }
}

}  // namespace

TPE_INTERPOSE_VERSIONED(void, hookNode, TPE_LIST_HOOK, "GLIBCXX_3.4.15", ListNode* node,
                        ListNode* next) {
    noteLinks(TPE_RETURN_ADDRESS, {&next->previous, next->previous, node, &node->previous}, true);
    realFunction<hookNode>(TPE_LIST_HOOK)(node, next);
}

TPE_INTERPOSE_VERSIONED(void, unhookNode, TPE_UNHOOK, "GLIBCXX_3.4.15", ListNode* node) {
    noteLinks(TPE_RETURN_ADDRESS, {node, &node->previous}, false);
    noteLinks(TPE_RETURN_ADDRESS, {node->previous, &node->next->previous}, true);
    realFunction<unhookNode>(TPE_UNHOOK)(node);
}

TPE_INTERPOSE_VERSIONED(void, transferNodes, TPE_TRANSFER, "GLIBCXX_3.4.15", ListNode* next,
                        ListNode* first, ListNode* end) {
    if (next != end) {
        for (const ListNode* const node : {next, first, end}) {
            noteLinks(TPE_RETURN_ADDRESS, {&node->previous, node->previous}, true);
        }
    }
    realFunction<transferNodes>(TPE_TRANSFER)(next, first, end);
}

TPE_INTERPOSE_VERSIONED(void, reverseNodes, TPE_REVERSE, "GLIBCXX_3.4.15", ListNode* header) {
    noteLinks(TPE_RETURN_ADDRESS, {header, &header->previous}, true);
    realFunction<reverseNodes>(TPE_REVERSE)(header);
}

TPE_INTERPOSE_VERSIONED(void, swapLists, TPE_SWAP, "GLIBCXX_3.4.15", ListNode* one,
                        ListNode* other) {
    noteLinks(TPE_RETURN_ADDRESS, {one, &one->previous, other, &other->previous}, true);
    realFunction<swapLists>(TPE_SWAP)(one, other);
}

// Any change of a tree may move its root, and every look-up begins there.

TPE_INTERPOSE_VERSIONED(void, insertIntoTree, TPE_TREE_INSERT, "GLIBCXX_3.4", bool isLeft,
                        TreeNode* node, TreeNode* parent, TreeNode* header) {
    noteLinks(TPE_RETURN_ADDRESS, {&header->parent, isLeft ? &parent->left : &parent->right}, true);
    realFunction<insertIntoTree>(TPE_TREE_INSERT)(isLeft, node, parent, header);
}

TPE_INTERPOSE_VERSIONED(TreeNode*, eraseFromTree, TPE_TREE_ERASE, "GLIBCXX_3.4", TreeNode* node,
                        TreeNode* header) {
    noteLinks(TPE_RETURN_ADDRESS, {&header->parent, &node->right}, true);
    return realFunction<eraseFromTree>(TPE_TREE_ERASE)(node, header);
}

#define TPE_INTERPOSE_TREE_STEP(name, code, link)                                                  \
    TPE_INTERPOSE_VERSIONED(TreeNode*, name, TPE_TREE_STEP(code), "GLIBCXX_3.4", TreeNode* node) { \
        noteLinks(TPE_RETURN_ADDRESS, {&node->link}, false);                                       \
        return realFunction<name>(TPE_TREE_STEP(code))(node);                                      \
    }

TPE_INTERPOSE_TREE_STEP(nextInTree, "incrementP", right)
TPE_INTERPOSE_TREE_STEP(nextInConstantTree, "incrementPK", right)
// The step back from end() looks at the root.
TPE_INTERPOSE_TREE_STEP(previousInTree, "decrementP", parent)
TPE_INTERPOSE_TREE_STEP(previousInConstantTree, "decrementPK", parent)

}  // namespace tpe::race

#undef TPE_INTERPOSE_TREE_STEP
#undef TPE_TREE_STEP
#undef TPE_TREE_ERASE
#undef TPE_TREE_INSERT
#undef TPE_SWAP
#undef TPE_REVERSE
#undef TPE_TRANSFER
#undef TPE_UNHOOK
#undef TPE_LIST_HOOK
