// Calls between WebAssembly and the page's JavaScript, which is in platform/web/page.
#pragma once

#define SSC_FROM_PAGE(name) __attribute__((import_module("ssc"), import_name(#name)))
#define SSC_FOR_PAGE(name) __attribute__((export_name(#name)))
