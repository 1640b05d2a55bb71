#include "formats/sketch.h"

#include <atomic>

#include "sim/core/require.h"

namespace yonder::formats {
namespace {

std::atomic<Sketchbook*>& open_book() {
  static std::atomic<Sketchbook*> book = nullptr;
  return book;
}

}  // namespace

Sketch* Sketch::part(const std::string& key) {
  const std::scoped_lock lock(mutex_);
  std::unique_ptr<Sketch>& found = parts[key];
  if (!found) found = std::make_unique<Sketch>();
  return found.get();
}

void Sketch::want(const std::string& what) {
  const std::scoped_lock lock(mutex_);
  wanted.insert(what);
}

void Sketch::offer(const std::string& choice) {
  const std::scoped_lock lock(mutex_);
  choices.insert(choice);
}

Sketchbook::Sketchbook() {
  require(open_book().exchange(this) == nullptr, "there is one sketchbook at a time");
}

Sketchbook::~Sketchbook() {
  open_book() = nullptr;
}

Sketch* Sketchbook::page_for(const std::string& file) {
  Sketchbook* book = open_book();
  const std::size_t end = file.find_first_of("/.");
  return book && end != std::string::npos ? book->pages.part(file.substr(0, end)) : nullptr;
}

}  // namespace yonder::formats
