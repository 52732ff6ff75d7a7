// How the custom types reach what a DOM cannot carry: positions, parsed numbers and open content. The
// generated code passes nothing but DOM nodes, so the hooks are set for the thread that runs it.
#pragma once

#include <daekit/bindings/xml_schema.hpp>
#include <memory>
#include <optional>
#include <span>
#include <utility>
#include <variant>

#include "xml/tree.hpp"

namespace daekit {

using NumberTarget =
    std::variant<std::vector<double>*, std::vector<std::int64_t>*, std::vector<std::uint64_t>*>;
using xml::NumberSpan;

/// Is the thread's current `Hooks` while it lives.
template <class Hooks>
class ThreadHooks {
 public:
  ThreadHooks() : outer_(std::exchange(current_, this)) {}
  ThreadHooks(const ThreadHooks&) = delete;
  ThreadHooks& operator=(const ThreadHooks&) = delete;
  virtual ~ThreadHooks() { current_ = outer_; }

  [[nodiscard]] static Hooks* current() { return static_cast<Hooks*>(current_); }

 private:
  static inline thread_local ThreadHooks* current_ = nullptr;
  ThreadHooks* outer_;
};

class ReadHooks : public ThreadHooks<ReadHooks> {
 public:
  /// `object` is being constructed from `element`.
  virtual SourcePosition begin(const xercesc::DOMElement& element, const xs::type& object) = 0;
  /// The element's numbers, if they were parsed beforehand; else null.
  virtual const xml::Numbers* numbers_of(const xercesc::DOMElement& element) = 0;
  /// Whether they will be moved to `target`, which is of their type, once all objects are constructed.
  virtual bool move_later(const xercesc::DOMElement& element, NumberTarget target) = 0;
  /// Whether an integer past its class's range fails the binding. In COLLADA such a one is only a hint or a
  /// bound.
  [[nodiscard]] virtual bool refuses_overflow() const { return false; }
  /// The element of the light tree that it stands for.
  virtual const xml::Element& original_of(const xercesc::DOMElement& element) = 0;

  /// The name of the element's file, in one string for all that ask.
  const std::shared_ptr<const std::string>& file_of(const xml::Element& element) {
    if (!file_) file_ = std::make_shared<std::string>(element.tree().file);
    return file_;
  }

 private:
  std::shared_ptr<const std::string> file_;
};

/// What these are given stays valid until the serialisation ends.
class WriteHooks : public ThreadHooks<WriteHooks> {
 public:
  /// `element` stands for `object`.
  virtual void note(const xercesc::DOMElement& element, const xs::type& object) = 0;
  virtual void numbers(const xercesc::DOMElement& element, NumberSpan values) = 0;
  virtual void open_content(const xercesc::DOMElement& element, const std::string& content) = 0;
};

}  // namespace daekit
