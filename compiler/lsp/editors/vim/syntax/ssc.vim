" Highlighting for SSC. Where two patterns match at one place, the later wins.
if exists("b:current_syntax")
  finish
endif

syntax case match
syntax iskeyword @,48-57,_

syntax keyword sscKeyword var fun inout in
syntax keyword sscKeyword def builtin nextgroup=sscFunction skipwhite
syntax keyword sscStructure type enum
syntax keyword sscModifier private export extern
syntax keyword sscInclude import
syntax keyword sscConditional if else match
syntax keyword sscRepeat for while
syntax keyword sscStatement break continue return discard
syntax keyword sscBoolean true false

syntax match sscFunction "\h[[:alnum:]_.]*[?!]*" contained
syntax match sscType "\<\u\w*\>"
syntax match sscShaderVariable "\<gl_\w\+"
syntax match sscNumber "\<\d[0-9_]*\%(\.\d[0-9_]*\)\=\%([eE][-+]\=\d\+\)\=\>"
syntax match sscNumber "\<0[xX]\x[0-9a-fA-F_]*\>"
syntax match sscMember "\.\@1<!\.\l\w*"
syntax match sscMacro "@\h[[:alnum:]_.]*[?!]*"

syntax match sscStage "\<\%(render\|vertex\|fragment\)\>\ze\s*\%(js\|glsl\)\=<"
syntax match sscStage "\<compute\>\ze\s*<\_s*\%(#.*\_s*\)*for\>"
syntax match sscStage "\%(\$\%(js\|glsl\)\=\|\<js\|\<glsl\)\ze<"
syntax match sscStage "\%([%$]\d*\|\<\d\+\)\ze\["

syntax match sscEscape +\\\%([ntr"\\]\|u{\x\+}\)+ contained
syntax region sscString start=+"+ skip=+\\.+ end=+"\|$+ contains=sscEscape,@Spell
syntax keyword sscTodo TODO FIXME contained
syntax match sscComment "#.*" contains=sscTodo,@Spell
syntax match sscDocumentation "^\s*##\%(#\)\@!.*" contains=sscTodo,@Spell

highlight default link sscKeyword Keyword
highlight default link sscStructure Structure
highlight default link sscModifier StorageClass
highlight default link sscInclude Include
highlight default link sscConditional Conditional
highlight default link sscRepeat Repeat
highlight default link sscStatement Statement
highlight default link sscBoolean Boolean
highlight default link sscFunction Function
highlight default link sscType Type
highlight default link sscShaderVariable Identifier
highlight default link sscNumber Number
highlight default link sscMacro Macro
highlight default link sscStage PreProc
highlight default link sscEscape SpecialChar
highlight default link sscString String
highlight default link sscTodo Todo
highlight default link sscComment Comment
highlight default link sscDocumentation SpecialComment

let b:current_syntax = "ssc"
