// Syntax errors in the user's terms.
#pragma once

#include "syntax/context.h"

// Whether the source is UTF-8 text of a permitted size. Reports it if not.
bool check_text(Builder *builder);

// For a token that the grammar does not accept.
void complain_about_token(const Context *context, const Token *token);
// For a `;` or `,` that should have come before a token.
void complain_about_separator(const Context *context, int separator, const Token *token);
// For a `.` with nothing after it.
void complain_about_member(const Context *context);

// Whether any open bracket is closed by this kind of token.
bool is_awaited(const Context *context, int closer);
