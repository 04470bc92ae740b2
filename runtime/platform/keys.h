// The keys, in the order of the library's `enum Key` and with its names.
#pragma once

// clang-format off
#define SSC_KEYS(KEY) \
    KEY(A) KEY(B) KEY(C) KEY(D) KEY(E) KEY(F) KEY(G) KEY(H) KEY(I) KEY(J) KEY(K) KEY(L) KEY(M) \
    KEY(N) KEY(O) KEY(P) KEY(Q) KEY(R) KEY(S) KEY(T) KEY(U) KEY(V) KEY(W) KEY(X) KEY(Y) KEY(Z) \
    KEY(Digit0) KEY(Digit1) KEY(Digit2) KEY(Digit3) KEY(Digit4) KEY(Digit5) KEY(Digit6) \
    KEY(Digit7) KEY(Digit8) KEY(Digit9) KEY(F1) KEY(F2) KEY(F3) KEY(F4) KEY(F5) KEY(F6) KEY(F7) \
    KEY(F8) KEY(F9) KEY(F10) KEY(F11) KEY(F12) KEY(Left) KEY(Right) KEY(Up) KEY(Down) KEY(Space) \
    KEY(Enter) KEY(Escape) KEY(Tab) KEY(Backspace) KEY(Insert) KEY(Delete) KEY(Home) KEY(End) \
    KEY(PageUp) KEY(PageDown) KEY(CapsLock) KEY(Pause) KEY(LeftShift) KEY(RightShift) \
    KEY(LeftControl) KEY(RightControl) KEY(LeftAlt) KEY(RightAlt) KEY(LeftSuper) KEY(RightSuper) \
    KEY(Minus) KEY(Equals) KEY(LeftBracket) KEY(RightBracket) KEY(Backslash) KEY(Semicolon) \
    KEY(Apostrophe) KEY(Backquote) KEY(Comma) KEY(Period) KEY(Slash) KEY(Keypad0) KEY(Keypad1) \
    KEY(Keypad2) KEY(Keypad3) KEY(Keypad4) KEY(Keypad5) KEY(Keypad6) KEY(Keypad7) KEY(Keypad8) \
    KEY(Keypad9) KEY(KeypadPlus) KEY(KeypadMinus) KEY(KeypadMultiply) KEY(KeypadDivide) \
    KEY(KeypadPeriod) KEY(KeypadEnter)
// clang-format on

#define SSC_KEY_TAG(name) SSC_KEY_##name,
typedef enum { SSC_KEYS(SSC_KEY_TAG) SSC_OTHER_KEY } SscKey;
