#pragma once

#include <atomic>
#include <cstdint>
#include <cstdio>
#include <memory>
#include <mutex>
#include <string>

#include "formats/recording/recording.h"
#include "server/runtime/runtime.h"

namespace yonder {

// Past either, the recording ends where it is, and the world goes on.
constexpr std::size_t max_unwritten_bytes = 600 << 20;
constexpr std::uint64_t max_recording_bytes = 16ULL << 30;

// Writes a recording from a lane of its own, so that no tick waits for the disk. Any thread may add
// to it. Stop the runtime before destroying it.
class Recorder {
 public:
  // Throws, naming the cause, when the file exists or cannot be made.
  Recorder(const std::string& path, Runtime& runtime);
  Recorder(const Recorder&) = delete;
  ~Recorder();

  bool active() const { return active_; }
  void add(const std::string& line);

 private:
  void write_waiting();
  void give_up(const char* why);

  std::FILE* file_;
  const std::string path_;
  const std::shared_ptr<Lane> lane_;
  std::atomic<bool> active_ = true;

  std::mutex mutex_;
  std::string waiting_;
  std::uint64_t bytes_ = 0;
  std::int64_t lines_ = 0;
};

}  // namespace yonder
