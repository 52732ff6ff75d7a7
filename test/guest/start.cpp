// How daekit starts Xerces. Each trial has a fresh process, so this one must never use daekit itself.
#include <sys/wait.h>
#include <unistd.h>

#include <atomic>
#include <daekit/daekit.hpp>
#include <future>
#include <xercesc/framework/MemoryManager.hpp>
#include <xercesc/util/PlatformUtils.hpp>

#include "test/document/samples.hpp"
#include "test/support/catch.hpp"
#include "test/support/files.hpp"

namespace {

bool holds_in_fresh_process(const std::function<bool()>& trial) {
  const pid_t child = ::fork();
  if (child == 0) {
    try {
      ::_exit(trial() ? 0 : 1);
    } catch (...) {
      ::_exit(2);
    }
  }
  int status = -1;
  return child > 0 && ::waitpid(child, &status, 0) == child && status == 0;
}

/// A valid document whose values pass through many patterns, and the schema of its profile.
struct Patterned {
  Patterned() {
    std::string elements;
    std::string declarations;
    for (int kind = 0; kind < 40; ++kind) {
      const std::string name = "e" + std::to_string(kind);
      declarations +=
          "<element name='" + name +
          "'><simpleType><restriction base='string'>"
          R"(<pattern value='[A-Z][^ ]+-[0-9a-z]\D\w\p{IsBasicLatin}\P{Lu}\S\i\c.'/></restriction></simpleType></element>)";
      elements.append("<").append(name).append(">Zz-zaaaaaaaa</").append(name).append(">");
    }
    schema =
        folder.write("p.xsd", "<schema xmlns='http://www.w3.org/2001/XMLSchema'>" + declarations +
                                  "<element name='tongue' type='language'/><element name='any'/></schema>");
    text = test::replaced(test::collada(test::geometry() + "<extra><technique profile='p'>" + elements +
                                        "<tongue>en-GB</tongue><any><b/></any></technique></extra>"),
                          "<asset>",
                          "<asset><contributor><author_email>a.b@example.org</author_email></contributor>");
  }

  [[nodiscard]] daekit::Profiles profiles() const { return *daekit::load_profiles({{"p", schema}}); }
  [[nodiscard]] bool is_valid(const daekit::Profiles& with) const {
    return daekit::validate(daekit::Input::memory(text), {.profiles = with}).valid();
  }

  test::ScratchFolder folder;
  std::filesystem::path schema;
  std::string text;
};

class CountingMemory : public xercesc::MemoryManager {
 public:
  MemoryManager* getExceptionMemoryManager() override { return this; }
  void* allocate(XMLSize_t size) override {
    ++held;
    return ::operator new(size);
  }
  void deallocate(void* block) override {
    if (block) --held;
    ::operator delete(block);
  }
  std::atomic<long> held = 0;
};

}  // namespace

TEST_CASE("threads that validate patterns at a cold start all find the document valid") {
  const Patterned sample;
  int failures = 0;
  for (int start = 0; start < 100; ++start) {
    failures += !holds_in_fresh_process([&] {
      const daekit::Profiles profiles = start % 2 == 0 ? sample.profiles() : daekit::Profiles();
      std::atomic<int> ready = 0;
      const auto judge = [&] {
        for (++ready; ready < 2;) std::this_thread::yield();
        return sample.is_valid(profiles);
      };
      std::future<bool> other = std::async(std::launch::async, judge);
      const bool own = judge();
      return other.get() && own;
    });
  }
  CHECK(failures == 0);
}

TEST_CASE("a host may start Xerces with its own memory manager, stop it and start again") {
  const Patterned sample;
  CHECK(holds_in_fresh_process([&] {
    using xercesc::XMLPlatformUtils;
    std::optional<daekit::Document> document;
    std::optional<daekit::Profiles> profiles;
    const auto use = [&] {
      if (!document) document = *daekit::read_document(test::project_path("examples/four-bar.dae"));
      if (!profiles) profiles = sample.profiles();
      return sample.is_valid(*profiles) && daekit::load_linkage(*document) && daekit::to_xml(*document);
    };
    for (int round = 0; round < 3; ++round) {
      const auto memory = std::make_unique<CountingMemory>();
      XMLPlatformUtils::Initialize(xercesc::XMLUni::fgXercescDefaultLocale, nullptr, nullptr, memory.get());
      const bool worked = use();
      XMLPlatformUtils::Terminate();
      if (!worked || memory->held != 0) return false;
    }
    return use();
  }));
}

TEST_CASE("a host may start and stop Xerces in the usual way around calls") {
  const Patterned sample;
  CHECK(holds_in_fresh_process([&] {
    bool worked = true;
    for (int round = 0; round < 3; ++round) {
      xercesc::XMLPlatformUtils::Initialize();
      worked = worked && sample.is_valid(sample.profiles());
      xercesc::XMLPlatformUtils::Terminate();
    }
    return worked && sample.is_valid({});
  }));
}
