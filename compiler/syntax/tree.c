// Walking the syntax tree.
#include "syntax/tree.h"

typedef struct {
    void (*visit)(void *context, Node *child);
    void *context;
} Visitor;

static void one(Visitor visitor, Node *child) {
    if (child) visitor.visit(visitor.context, child);
}

static void two(Visitor visitor, Node *first, Node *second) {
    one(visitor, first);
    one(visitor, second);
}

static void all(Visitor visitor, NodeList children) {
    EACH (child, children)
        one(visitor, child);
}

static void declaration_children(Visitor v, const Declaration *declaration) {
    one(v, declaration->pattern);
    all(v, declaration->type_parameters);
    all(v, declaration->members);
    one(v, declaration->type);
    all(v, declaration->keys);
    one(v, declaration->value);
}

void node_each_child(const Node *node, void (*visit)(void *context, Node *child), void *context) {
    Visitor v = {visit, context};
    switch (node->kind) {
    case NODE_ERROR:
    case NODE_INT:
    case NODE_FLOAT:
    case NODE_BOOL:
    case NODE_STRING:
    case NODE_NAME:
    case NODE_BREAK:
    case NODE_CONTINUE:
    case NODE_DISCARD: break;
    case NODE_MEMBER: one(v, node->member.object); break;
    case NODE_PART: one(v, node->part.tuple); break;
    case NODE_INDEX: two(v, node->index.object, node->index.index); break;
    case NODE_CALL:
    case NODE_MACRO:
        one(v, node->call.callee);
        all(v, node->call.type_arguments);
        all(v, node->call.arguments);
        break;
    case NODE_UNARY:
    case NODE_BINARY:
    case NODE_ASSIGN: two(v, node->operation.left, node->operation.right); break;
    case NODE_TUPLE:
    case NODE_BLOCK:
    case NODE_TYPE_TUPLE: all(v, node->items); break;
    case NODE_IF:
        one(v, node->branch.condition);
        two(v, node->branch.then, node->branch.otherwise);
        break;
    case NODE_WHILE:
    case NODE_FOR:
        two(v, node->loop.pattern, node->loop.subject);
        one(v, node->loop.body);
        break;
    case NODE_MATCH:
        one(v, node->match.subject);
        all(v, node->match.arms);
        break;
    case NODE_ARM: two(v, node->arm.pattern, node->arm.body); break;
    case NODE_RETURN:
    case NODE_RENDER:
    case NODE_VERTEX:
    case NODE_COMPUTE:
    case NODE_FRAGMENT: one(v, node->operand); break;
    case NODE_FUN:
        all(v, node->fun.parameters);
        one(v, node->fun.body);
        break;
    case NODE_QUOTE:
    case NODE_TYPE_CODE: one(v, node->quote.body); break;
    case NODE_ESCAPE: one(v, node->escape.body); break;
    case NODE_VAR:
    case NODE_DEF:
    case NODE_RECORD:
    case NODE_ENUM:
    case NODE_ALIAS:
    case NODE_VARIANT: declaration_children(v, node->declaration); break;
    case NODE_IMPORT:
    case NODE_EXTERN: one(v, node->directive.string); break;
    case NODE_NAMED: one(v, node->named.value); break;
    case NODE_FIELD: two(v, node->field.type, node->field.default_value); break;
    case NODE_TYPE_PARAMETER: all(v, node->type_parameter.bounds); break;
    case NODE_TYPE_NAME: all(v, node->type_name.arguments); break;
    case NODE_TYPE_FUNCTION:
        all(v, node->function_type.parameters);
        one(v, node->function_type.result);
        break;
    }
}
