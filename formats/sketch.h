// What the readers ask of each part of a file, noted as they read it. Editors' schemas are drawn
// from these notes, so that no key is described twice.
#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <set>
#include <string>

namespace yonder::formats {

// Maps are read side by side, so any thread may add to one. Read it once they are done.
class Sketch {
 public:
  // Under these two are all of a list's items, and all of a mapping's freely named entries.
  static constexpr const char* items = "[]";
  static constexpr const char* entries = "*";

  Sketch* part(const std::string& key);
  void want(const std::string& what);
  void offer(const std::string& choice);

  std::map<std::string, std::unique_ptr<Sketch>> parts;
  std::set<std::string> wanted;
  std::set<std::string> choices;

 private:
  std::mutex mutex_;
};

// While one exists, every YAML file that the process reads is sketched in it.
class Sketchbook {
 public:
  Sketchbook();
  Sketchbook(const Sketchbook&) = delete;
  ~Sketchbook();

  // Null unless there is a book. The files of a folder share a page, which has the folder's name.
  static Sketch* page_for(const std::string& file);

  Sketch pages;
};

}  // namespace yonder::formats
