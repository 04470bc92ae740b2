// Array elements as the GPU reads them: their leaves in field order, one 32-bit word each, with no
// padding. A Float becomes a float, and a Bool or a small integer an int. Strings, arrays,
// closures, handles and 64-bit integers take no words.
#pragma once

#include "ssc/value.h"

size_t ssc_packed_words(const SscType *type);

// Whether values of the type are packed as they stand.
bool ssc_is_packed(const SscType *type);

// The packed elements [from, to): the array's own items if it is packed as it stands, and otherwise
// `scratch`, which must have room for them.
const void *ssc_pack(const SscArray *array, ptrdiff_t from, ptrdiff_t to, void *scratch);

// The same for any values of a type.
const void *ssc_pack_items(const SscType *type, const void *items, ptrdiff_t count, void *scratch);

// The reverse. A Float that already rounds to its word is left alone, so that one which a pass did
// not change keeps its 64 bits.
void ssc_unpack_items(const SscType *type, void *items, ptrdiff_t count, const int32_t *words);

// The leaf that a word of a packed value comes from.
SscField ssc_packed_leaf(const SscType *type, size_t word);
