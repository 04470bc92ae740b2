s/^GLAD_API_CALL (PFN\w+) glad_(\w+);/__attribute__((import_module("gl"), import_name("\2"))) __typeof__(*(\1)0) glad_\2;/
