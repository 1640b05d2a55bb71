// The content that a process runs, which a reload replaces. Any thread may call.
#pragma once

#include <memory>
#include <mutex>
#include <string>
#include <utility>

namespace yonder {

struct World;

struct Content {
  std::shared_ptr<const World> world;
  std::string fingerprint;
};

class CurrentWorld {
 public:
  explicit CurrentWorld(Content content) : content_(std::move(content)) {}

  // Keep it for the whole of a job, since refs mean nothing in another.
  std::shared_ptr<const World> get() const { return content().world; }
  Content content() const {
    const std::scoped_lock lock(mutex_);
    return content_;
  }
  void set(Content content) {
    const std::scoped_lock lock(mutex_);
    std::swap(content_, content);
  }

 private:
  mutable std::mutex mutex_;
  Content content_;
};

}  // namespace yonder
