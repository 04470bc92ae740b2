// Each key's place, as SDL calls it.
#include "platform/sdl/sdl.h"

// clang-format off
#define KEY(name, place) [SSC_KEY_##name] = SDL_SCANCODE_##place

static const SDL_Scancode places[SSC_OTHER_KEY] = {
    KEY(A, A), KEY(B, B), KEY(C, C), KEY(D, D), KEY(E, E), KEY(F, F), KEY(G, G), KEY(H, H),
    KEY(I, I), KEY(J, J), KEY(K, K), KEY(L, L), KEY(M, M), KEY(N, N), KEY(O, O), KEY(P, P),
    KEY(Q, Q), KEY(R, R), KEY(S, S), KEY(T, T), KEY(U, U), KEY(V, V), KEY(W, W), KEY(X, X),
    KEY(Y, Y), KEY(Z, Z), KEY(Digit0, 0), KEY(Digit1, 1), KEY(Digit2, 2), KEY(Digit3, 3),
    KEY(Digit4, 4), KEY(Digit5, 5), KEY(Digit6, 6), KEY(Digit7, 7), KEY(Digit8, 8), KEY(Digit9, 9),
    KEY(F1, F1), KEY(F2, F2), KEY(F3, F3), KEY(F4, F4), KEY(F5, F5), KEY(F6, F6), KEY(F7, F7),
    KEY(F8, F8), KEY(F9, F9), KEY(F10, F10), KEY(F11, F11), KEY(F12, F12), KEY(Left, LEFT),
    KEY(Right, RIGHT), KEY(Up, UP), KEY(Down, DOWN), KEY(Space, SPACE), KEY(Enter, RETURN),
    KEY(Escape, ESCAPE), KEY(Tab, TAB), KEY(Backspace, BACKSPACE), KEY(Insert, INSERT),
    KEY(Delete, DELETE), KEY(Home, HOME), KEY(End, END), KEY(PageUp, PAGEUP),
    KEY(PageDown, PAGEDOWN), KEY(CapsLock, CAPSLOCK), KEY(Pause, PAUSE), KEY(LeftShift, LSHIFT),
    KEY(RightShift, RSHIFT), KEY(LeftControl, LCTRL), KEY(RightControl, RCTRL), KEY(LeftAlt, LALT),
    KEY(RightAlt, RALT), KEY(LeftSuper, LGUI), KEY(RightSuper, RGUI), KEY(Minus, MINUS),
    KEY(Equals, EQUALS), KEY(LeftBracket, LEFTBRACKET), KEY(RightBracket, RIGHTBRACKET),
    KEY(Backslash, BACKSLASH), KEY(Semicolon, SEMICOLON), KEY(Apostrophe, APOSTROPHE),
    KEY(Backquote, GRAVE), KEY(Comma, COMMA), KEY(Period, PERIOD), KEY(Slash, SLASH),
    KEY(Keypad0, KP_0), KEY(Keypad1, KP_1), KEY(Keypad2, KP_2), KEY(Keypad3, KP_3),
    KEY(Keypad4, KP_4), KEY(Keypad5, KP_5), KEY(Keypad6, KP_6), KEY(Keypad7, KP_7),
    KEY(Keypad8, KP_8), KEY(Keypad9, KP_9), KEY(KeypadPlus, KP_PLUS), KEY(KeypadMinus, KP_MINUS),
    KEY(KeypadMultiply, KP_MULTIPLY), KEY(KeypadDivide, KP_DIVIDE), KEY(KeypadPeriod, KP_PERIOD),
    KEY(KeypadEnter, KP_ENTER),
};
// clang-format on

SscKey ssc_sdl_key(SDL_Scancode place) {
    SscKey key = 0;
    while (key < SSC_OTHER_KEY && places[key] != place)
        key++;
    return key;
}
