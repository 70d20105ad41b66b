/* The tree edits of build.h. */
#include "core/lang/build.h"
#include "core/lang/query.h"

static void adopt(Node *node, Node *parent, Function *function) {
    node->parent = parent;
    node->function = function;
    for (size_t i = 0; i < node_child_count(node); i++) adopt(node_child(node, i), node, function);
}

void node_replace(Node *node, Node *replacement) {
    Node *parent = node->parent;
    Function *function = node->function;
    if (!parent) {
        if (function && function->body == node) function->body = replacement;
    } else {
        size_t index = node_index_in_parent(node);
        if (index < parent->items.count && replacement) parent->items.at[index] = replacement;
        if (index < parent->items.count && !replacement) list_remove(&parent->items, index);
        for (size_t i = 0; i < NODE_PARTS; i++)
            if (parent->part[i] == node) parent->part[i] = replacement;
    }
    if (replacement) adopt(replacement, parent, function);
}

void block_insert(Arena *arena, Node *block, size_t index, Node *added) {
    list_insert(arena, &block->items, index < block->items.count ? index : block->items.count, added);
    adopt(added, block, block->function);
}

void node_insert_before(Arena *arena, Node *statement, Node *added) {
    block_insert(arena, statement->parent, node_index_in_parent(statement), added);
}

void node_insert_after(Arena *arena, Node *statement, Node *added) {
    block_insert(arena, statement->parent, node_index_in_parent(statement) + 1, added);
}

void node_replace_with_all(Arena *arena, Node *statement, NodeList replacements) {
    Node *block = statement->parent;
    size_t index = node_index_in_parent(statement);
    node_replace(statement, NULL);
    for (size_t i = 0; i < replacements.count; i++) block_insert(arena, block, index + i, replacements.at[i]);
}

void node_substitute(Arena *arena, Node *root, const Var *var, const Node *value) {
    if (!root) return;
    if (root->kind == NODE_VAR && root->var == var) {
        Node *parent = root->parent;
        Function *function = root->function;
        *root = *node_clone(arena, value);
        adopt(root, parent, function);
        return;
    }
    for (size_t i = 0; i < node_child_count(root); i++) node_substitute(arena, node_child(root, i), var, value);
}
