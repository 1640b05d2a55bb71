#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include "formats/recording/recording.h"
#include "server/runtime/runtime.h"

namespace yonder {

// Past either, the recording ends where it is, and the world goes on.
constexpr std::size_t max_unwritten_bytes = 600 << 20;
constexpr std::uint64_t max_recording_bytes = 16ULL << 30;

// Writes a recording from a lane of its own, so that no tick waits for the disk. Any thread may
// call.
class Recorder {
 public:
  // Throws std::system_error, naming the cause, when the file exists or cannot be made.
  Recorder(const std::string& path, Runtime& runtime);
  Recorder(const Recorder&) = delete;
  ~Recorder();

  const std::string& path() const;
  bool active() const;
  void add(const std::string& line);
  // Writes what is waiting, and then the end. The destructor does so too.
  void finish();

 private:
  struct File;
  const std::shared_ptr<File> file_;  // shared with the tasks, which may outlive the recorder
  const std::shared_ptr<Lane> lane_;
};

}  // namespace yonder
