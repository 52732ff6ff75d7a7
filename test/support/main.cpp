#define CATCH_CONFIG_RUNNER
#include "catch.hpp"

// NOLINTNEXTLINE(bugprone-exception-escape): an exception ends the tests as failed.
int main(int argc, char** argv) { return Catch::Session().run(argc, argv); }
