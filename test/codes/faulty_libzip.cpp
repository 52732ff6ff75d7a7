// Preloaded by test_codes.py, so that the program meets an exception that it does not expect.
#include <zip.h>

#include <stdexcept>

zip_t* zip_open_from_source(zip_source_t* /*source*/, int /*flags*/, zip_error_t* /*error*/) {
  throw std::logic_error("a fault that the test has planted");
}
