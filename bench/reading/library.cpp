// Usage: library TASK|all RUNS OUTPUT.dae FILE...
// Times daekit's library and assimp's in one process, with the system's allocator. Each time includes freeing
// the result. Prints one line for each file and task: the task, and the median CPU and wall seconds.
#include <algorithm>
#include <assimp/Importer.hpp>
#include <chrono>
#include <ctime>
#include <daekit/document/read.hpp>
#include <daekit/document/write.hpp>
#include <daekit/pipeline/load.hpp>
#include <functional>
#include <iostream>
#include <span>

namespace {

struct Task {
  const char* name;
  std::function<bool()> run;
  std::vector<double> cpu{};
  std::vector<double> wall{};

  bool time_once() {
    const auto wall_start = std::chrono::steady_clock::now();
    const std::clock_t cpu_start = std::clock();
    const bool succeeded = run();
    cpu.push_back(static_cast<double>(std::clock() - cpu_start) / CLOCKS_PER_SEC);
    wall.push_back(std::chrono::duration<double>(std::chrono::steady_clock::now() - wall_start).count());
    return succeeded;
  }
};

double median(std::vector<double> values) {
  std::sort(values.begin(), values.end());
  return values[values.size() / 2];
}

bool time_file(const std::string& file, const std::string& only, const std::string& output, int runs) {
  const daekit::ReadOptions as_python{.external_files = true, .nearby_folders = true, .search_images = true};
  const daekit::Result<daekit::Document> document = daekit::read_document(file);
  std::vector<Task> tasks{
      {"assimp", [&] { return Assimp::Importer().ReadFile(file, 0) != nullptr; }},
      {"load-alone", [&] { return static_cast<bool>(daekit::load_file(file, {}, {.threads = 1})); }},
      {"load", [&] { return static_cast<bool>(daekit::load_file(file)); }},
      {"load-scene", [&] { return static_cast<bool>(daekit::load_scene_file(file, {}, as_python)); }},
      {"read", [&] { return static_cast<bool>(daekit::read_document(file)); }},
      {"write", [&] { return document && daekit::write_document(*document, output); }}};
  std::erase_if(tasks, [&](const Task& task) { return only != "all" && only != task.name; });
  for (int run = 0; run < runs; ++run) {
    for (Task& task : tasks) {
      if (task.time_once()) continue;
      std::cerr << task.name << " fails on " << file << '\n';
      return false;
    }
    std::filesystem::remove(output);
  }
  for (const Task& task : tasks)
    std::cout << task.name << ' ' << median(task.cpu) << ' ' << median(task.wall) << '\n';
  return true;
}

}  // namespace

int main(int count, char** arguments) {
  const std::vector<std::string> words(arguments + 1, arguments + count);
  if (words.size() < 4) return 2;
  for (const std::string& file : std::span(words).subspan(3)) {
    if (!time_file(file, words[0], words[2], std::stoi(words[1]))) return 1;
  }
  return 0;
}
