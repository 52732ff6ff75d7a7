// Stands in for libcurl in a program that links Xerces-C++ statically. daekit fetches nothing, and loading
// libcurl with the thirty libraries behind it takes longer than validating a small file.
#include <cstdlib>

extern "C" {

// Xerces calls these two when it starts and stops.
int curl_global_init(long) { return 0; }
void curl_global_cleanup() {}

// It would call the rest only to open a URL, which daekit's parsers never let it do.
#define DAEKIT_UNREACHABLE(function) \
  void function() { std::abort(); }
DAEKIT_UNREACHABLE(curl_easy_cleanup)
DAEKIT_UNREACHABLE(curl_easy_getinfo)
DAEKIT_UNREACHABLE(curl_easy_init)
DAEKIT_UNREACHABLE(curl_easy_setopt)
DAEKIT_UNREACHABLE(curl_multi_add_handle)
DAEKIT_UNREACHABLE(curl_multi_cleanup)
DAEKIT_UNREACHABLE(curl_multi_fdset)
DAEKIT_UNREACHABLE(curl_multi_info_read)
DAEKIT_UNREACHABLE(curl_multi_init)
DAEKIT_UNREACHABLE(curl_multi_perform)
DAEKIT_UNREACHABLE(curl_multi_remove_handle)
DAEKIT_UNREACHABLE(curl_multi_timeout)
DAEKIT_UNREACHABLE(curl_slist_append)
DAEKIT_UNREACHABLE(curl_slist_free_all)
}
