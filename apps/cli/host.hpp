// What the program needs of the system that runs it. posix_host.cpp has it for a process, and
// wasm_host.cpp for WebAssembly.
#pragma once

#include <cstddef>
#include <daekit/io/monitor.hpp>
#include <memory>
#include <stop_token>
#include <string>

namespace daekit::cli::host {

/// From now on SIGINT, SIGTERM and their like end the program at once, or as soon as no hold is left.
void defer_interrupts();
/// Adds a hold. False if an interrupt has come already.
[[nodiscard]] bool hold_interrupts();
void release_interrupts();

/// Until the result is freed, an interrupt only asks `stop`, and a second one ends the program. From now on,
/// a closed pipe is no interrupt.
[[nodiscard]] std::shared_ptr<void> stop_at_interrupt(const std::stop_source& stop);

/// If an interrupt ends the program, it first prints `text` on standard error, after the texts of earlier
/// calls. One thread at a time may call it.
void print_if_interrupted(const std::string& text);
/// For when the program prints those texts itself, after the last of them.
void print_nothing_if_interrupted();

/// Between the folders of a list in the environment.
[[nodiscard]] char path_list_separator();

[[nodiscard]] bool is_terminal(int descriptor);

/// Null unless the host shows progress.
[[nodiscard]] const Monitor* monitor();
void tell_files_done(std::size_t done, std::size_t total);

}  // namespace daekit::cli::host
