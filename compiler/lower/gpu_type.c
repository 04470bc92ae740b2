// Types as shaders hold them. A record keeps the numbers of its fields, so one that GLSL cannot
// hold becomes Void rather than going away.
#include "lower/lowerer.h"

typedef struct {
    Type *type;
    bool has_opaque_part;
} GpuType;

static GpuType describe(Lowerer *l, Type *type);

static GpuType describe_aggregate(Lowerer *l, Type *type) {
    Types *types = &l->program->types;
    Type narrow = {0};
    bool differs = false;
    bool has_data = false;
    bool has_opaque = false;
    EACH (field, type->fields) {
        GpuType part = describe(l, field.type);
        differs |= part.type != field.type;
        has_data |= part.type != types->unit;
        has_opaque |= part.has_opaque_part;
        PUSH(types->arena, narrow.fields, ((Field){field.name, part.type}));
    }
    if (!has_data || !differs) return (GpuType){has_data ? type : types->unit, has_opaque};
    Type *declared = type_declare(types, type->kind, type->name);
    declared->fields = narrow.fields;
    declared->variants = type->variants;
    return (GpuType){declared, has_opaque};
}

static GpuType describe(Lowerer *l, Type *type) {
    Types *types = &l->program->types;
    if (type_is_empty(type)) return (GpuType){types->unit, false};
    if (type->kind == TYPE_FLOAT) return (GpuType){types->float32, false};
    if (type->glsl && type->kind != TYPE_HANDLE) return (GpuType){type, false};
    if (type->kind == TYPE_OPEN_CODE || (type->kind == TYPE_STORED && type->element))
        return (GpuType){types->integer, false};
    if (!type_is_aggregate(type)) return (GpuType){types->unit, true};

    GpuType *known = table_get_for(&l->all->gpu_types, type);
    if (!known) {
        known = NEW(types->arena, GpuType);
        *known = describe_aggregate(l, type);
        table_set_for(types->arena, &l->all->gpu_types, type, known);
    }
    return *known;
}

Type *gpu_type(Lowerer *l, Type *type) {
    return describe(l, type).type;
}

bool has_opaque_part(Lowerer *l, Type *type) {
    return describe(l, type).has_opaque_part;
}

Type *lowered_type(Lowerer *l, Type *type) {
    return on_gpu(l) || l->is_narrow ? gpu_type(l, type) : type;
}
