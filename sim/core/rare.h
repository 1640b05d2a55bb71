#pragma once

#include <cstddef>
#include <memory>
#include <utility>

namespace yonder {

// An optional value that costs only a pointer while it is absent, for a part of a record that few
// have. It is stored and hashed as a list of none or one.
template <class T>
class Rare {
 public:
  Rare() = default;
  Rare(const Rare& other) : value_(other ? std::make_unique<T>(*other) : nullptr) {}
  Rare(Rare&&) noexcept = default;
  Rare& operator=(Rare other) noexcept {
    value_.swap(other.value_);
    return *this;
  }
  ~Rare() = default;

  T& emplace(T value = {}) { return *(value_ = std::make_unique<T>(std::move(value))); }
  void reset() { value_.reset(); }

  explicit operator bool() const { return value_ != nullptr; }
  // Null when it is absent.
  const T* get() const { return value_.get(); }
  const T& operator*() const { return *value_; }
  const T* operator->() const { return value_.get(); }
  T& operator*() { return *value_; }
  T* operator->() { return value_.get(); }

  std::size_t size() const { return value_ ? 1 : 0; }
  const T* begin() const { return get(); }
  const T* end() const { return get() + size(); }

 private:
  std::unique_ptr<T> value_;
};

}  // namespace yonder
