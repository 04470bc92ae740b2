// The descriptions of the types that every program has. The compiler emits the others.
#include "ssc/value.h"

#define SCALAR(Name, KIND, T)                                                                      \
    const SscType ssc_type_##Name = {.kind = SSC_KIND_##KIND, .name = #Name, .size = sizeof(T)}
#define PARTS(Name, KIND, T, Part, n)                                                              \
    const SscType ssc_type_##Name = {.kind = SSC_KIND_##KIND,                                      \
                                     .name = #Name,                                                \
                                     .size = sizeof(T),                                            \
                                     .element = &ssc_type_##Part,                                  \
                                     .count = (n)}

SCALAR(Void, VOID, char);
SCALAR(Bool, BOOL, bool);
SCALAR(Int, INT, int32_t);
SCALAR(Float, FLOAT, double);
SCALAR(Float32, FLOAT32, float);
SCALAR(Int8, INT8, int8_t);
SCALAR(UInt8, UINT8, uint8_t);
SCALAR(Int16, INT16, int16_t);
SCALAR(UInt16, UINT16, uint16_t);
SCALAR(UInt32, UINT32, uint32_t);
SCALAR(Int64, INT64, int64_t);
SCALAR(UInt64, UINT64, uint64_t);

const SscType ssc_type_Size = {.kind = sizeof(size_t) == 8 ? SSC_KIND_UINT64 : SSC_KIND_UINT32,
                               .name = "Size",
                               .size = sizeof(size_t)};
const SscType ssc_type_String = {
    .kind = SSC_KIND_STRING, .name = "String", .size = sizeof(SscString), .has_pointers = true};

PARTS(Vec2, VECTOR, ssc_vec2, Float32, 2);
PARTS(Vec3, VECTOR, ssc_vec3, Float32, 3);
PARTS(Vec4, VECTOR, ssc_vec4, Float32, 4);
PARTS(Int2, VECTOR, ssc_ivec2, Int, 2);
PARTS(Int3, VECTOR, ssc_ivec3, Int, 3);
PARTS(Int4, VECTOR, ssc_ivec4, Int, 4);
PARTS(Mat2, MATRIX, ssc_mat2, Vec2, 2);
PARTS(Mat3, MATRIX, ssc_mat3, Vec3, 3);
PARTS(Mat4, MATRIX, ssc_mat4, Vec4, 4);
