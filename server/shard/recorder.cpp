#include "server/shard/recorder.h"

#include <spdlog/spdlog.h>

#include <atomic>
#include <cerrno>
#include <cstdio>
#include <mutex>
#include <system_error>

namespace yonder {

struct Recorder::File {
  explicit File(std::string its_path)
      : path(std::move(its_path)), stream(std::fopen(path.c_str(), "wxe")) {
    if (!stream)
      throw std::system_error(errno, std::generic_category(), "cannot record to " + path);
  }
  File(const File&) = delete;
  ~File() { std::fclose(stream); }

  void write_waiting() {
    const std::scoped_lock in_order(writing);
    std::string text;
    {
      const std::scoped_lock lock(mutex);
      text.swap(waiting);
    }
    if (std::ferror(stream)) return;
    if (std::fwrite(text.data(), 1, text.size(), stream) != text.size() || std::fflush(stream) != 0)
      give_up("the file cannot be written");
  }

  void give_up(const char* why) {
    if (active.exchange(false)) spdlog::error("the recording {} ends here: {}", path, why);
  }

  const std::string path;
  std::FILE* const stream;
  std::atomic<bool> active = true;
  std::mutex writing;

  std::mutex mutex;
  std::string waiting;
  std::uint64_t bytes = 0;
  std::int64_t lines = 0;
};

Recorder::Recorder(const std::string& path, Runtime& runtime)
    : file_(std::make_shared<File>(path)), lane_(runtime.make_lane(LaneKind::blocking)) {}

Recorder::~Recorder() {
  finish();
  // The server never got as far as running, and the next try will want the name.
  if (file_->lines == 0) std::remove(path().c_str());
}

const std::string& Recorder::path() const {
  return file_->path;
}

bool Recorder::active() const {
  return file_->active;
}

void Recorder::add(const std::string& line) {
  File& file = *file_;
  const std::scoped_lock lock(file.mutex);
  if (file.waiting.size() + line.size() > max_unwritten_bytes)
    file.give_up("the disk cannot keep up");
  if (file.bytes + line.size() > max_recording_bytes)
    file.give_up("it has reached its largest size");
  if (!file.active) return;
  if (file.waiting.empty()) lane_->post([shared = file_] { shared->write_waiting(); });
  file.waiting += line;
  file.bytes += line.size();
  ++file.lines;
}

void Recorder::finish() {
  {
    const std::scoped_lock lock(file_->mutex);
    if (file_->active.exchange(false) && file_->lines > 0)
      file_->waiting += line_of(formats::recording::End{file_->lines});
  }
  file_->write_waiting();
}

}  // namespace yonder
