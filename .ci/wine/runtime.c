// The two symbols of Microsoft's C runtime that Rust's library names and MinGW's runtime lacks. Neither is ever read.
int _fltused;
void *type_info_vtable;
