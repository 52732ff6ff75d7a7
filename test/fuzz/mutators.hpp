// Mutations that mostly keep an input's syntax, so that they reach what lies behind its parser.
#pragma once

#include <functional>
#include <string>

#include "test/fuzz/targets.hpp"

namespace fuzz {

/// The fuzzer's own mutation, which knows the dictionary and the values that were compared.
using ChangeBytes = std::function<void(std::string&)>;

/// `bytes` after a change, which may take a part of `donor`.
std::string mutate(Syntax syntax, std::string bytes, std::string_view donor, std::uint32_t seed,
                   const ChangeBytes& change_bytes);

}  // namespace fuzz
