" Vim takes *.ssc for the language Monk, so `setfiletype` would come too late.
autocmd BufRead,BufNewFile *.ssc,*.SSC set filetype=ssc
