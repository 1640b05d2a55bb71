#include "server/shard/recorder.h"

#include <spdlog/spdlog.h>

#include <cerrno>
#include <system_error>

namespace yonder {

Recorder::Recorder(const std::string& path, Runtime& runtime)
    : file_(std::fopen(path.c_str(), "wxe")),
      path_(path),
      lane_(runtime.make_lane(LaneKind::blocking)) {
  if (!file_) throw std::system_error(errno, std::generic_category(), "cannot record to " + path);
}

Recorder::~Recorder() {
  if (active_ && lines_ > 0) waiting_ += line_of(formats::recording::End{lines_});
  write_waiting();
  std::fclose(file_);
  // The server never got as far as running, and the next try will want the name.
  if (lines_ == 0) std::remove(path_.c_str());
}

void Recorder::add(const std::string& line) {
  const std::scoped_lock lock(mutex_);
  if (waiting_.size() + line.size() > max_unwritten_bytes) give_up("the disk cannot keep up");
  if (bytes_ + line.size() > max_recording_bytes) give_up("it has reached its largest size");
  if (!active_) return;
  if (waiting_.empty()) lane_->post([this] { write_waiting(); });
  waiting_ += line;
  bytes_ += line.size();
  ++lines_;
}

void Recorder::write_waiting() {
  std::string text;
  {
    const std::scoped_lock lock(mutex_);
    text.swap(waiting_);
  }
  if (std::ferror(file_)) return;
  if (std::fwrite(text.data(), 1, text.size(), file_) != text.size() || std::fflush(file_) != 0)
    give_up("the file cannot be written");
}

void Recorder::give_up(const char* why) {
  if (active_.exchange(false)) spdlog::error("the recording {} ends here: {}", path_, why);
}

}  // namespace yonder
