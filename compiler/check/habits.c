// What to write instead of the names and operators that people bring from other languages.
#include "check/habits.h"

#include "check/overloads.h"

typedef struct {
    const char *names, *advice;
} Habit;

static const Habit habits[] = {
    {" and ", "write `&&`"},
    {" or ", "write `||`"},
    {" not ", "write `!`"},
    {" let const auto local ", "a variable is declared with `var`"},
    {" fn func function ", "a function is declared with `def`, and written in place with `fun`"},
    {" struct class ", "a record is declared as in `type Point = { x: Float, y: Float }`"},
    {" elif elsif elseif ", "write `else if`"},
    {" switch ", "write `match (x) { 1 -> a, _ -> b }`"},
    {" null nil NULL nullptr undefined ", "a value of a type such as `Int?` may be `None`"},
    {" len ", "`count` gives the size of an array, a string or a map"},
    {" range ", "a loop counts with `for (i in 0..n)`"},
    {" enumerate zip ", "loop over the indices: `for (i in 0..count(a))`"},
    {" reduce ", "write `fold(items, start, fun (so_far, item) -> …)`"},
    {" compute ", "it holds only loops, as in `compute < for (x in items) x += 1 >`"},
    {" lerp ", "write `mix(a, b, t)`"},
    {" saturate ", "write `clamp(x, 0, 1)`"},
    {" atan2 ", "write `atan(y, x)`"},
    {" rand ", "write `random()` or `random_int(n)`"},
    {" to_string toString tostring string ", "`str(…)` gives any value as a string"},
    {" println printf puts ", "write `print(…)`, or `print(format(\"{}\", …))`"},
    {" texture2D textureCube ", "write `texture(…)`"},
};

static const Habit type_habits[] = {
    {" out ref mut ", "a parameter that changes the caller's value is written `x: inout Float`"},
    {" const highp mediump lowp uniform varying attribute ",
     "leave it out: a type needs no such word"},
    {" double number Double Number f32 f64 ", "write `Float`"},
    {" i32 integer Integer long ", "write `Int`"},
    {" ivec2 ivec3 ivec4 ", "write `Int2`, `Int3` or `Int4`"},
    {" sampler2D samplerCube ", "write `Texture` or `CubeTexture`"},
    {" List Vec Vector ", "an array's type is written as in `Int Array`"},
};

static const char *find_habit(Checker *c, const Habit *list, int count, const char *name) {
    const char *word = arena_format(c->arena, " %s ", name);
    for (int i = 0; i < count; i++)
        if (strstr(list[i].names, word)) return list[i].advice;
    return NULL;
}

const char *advice_for_name(Checker *c, const char *name) {
    return find_habit(c, habits, COUNT_OF(habits), name);
}

const char *advice_for_type(Checker *c, const char *name) {
    return find_habit(c, type_habits, COUNT_OF(type_habits), name);
}

const char *advice_for_operator(Checker *c, const char *symbol, Type *left, Type *right) {
    bool is_order = strchr("<>", symbol[0]) && symbol[1] != symbol[0];
    if (same_text(symbol, "^") && (left == c->types->real || right == c->types->real))
        return "`^` is exclusive or; a power is `pow(x, y)`";
    if (is_order && left == c->types->boolean) return "comparisons do not chain: `a < b && b < c`";
    if (is_order && (left->kind == TYPE_VECTOR || right->kind == TYPE_VECTOR))
        return "vectors have no order; compare their parts, or their `length`";
    if (same_text(symbol, "+") && left->kind == TYPE_ARRAY && left == right)
        return "`append(a, b)` adds one array to the end of another";
    return NULL;
}

const char *advice_for_call(Checker *c, const Call *call) {
    const char *name = call->name.text;
    if (call->arguments.count != 1 || call->arguments.items[0].value->type != c->types->string ||
        !(same_text(name, "int") || same_text(name, "float")))
        return NULL;
    return arena_format(c->arena, "`parse_%s` reads a number from text", name);
}
