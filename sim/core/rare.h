#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <utility>
#include <vector>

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

// The same for a list that is nearly always empty.
template <class T>
class RareList {
 public:
  std::span<const T> all() const { return items_ ? *items_ : std::span<const T>(); }
  std::vector<T>& change() { return items_ ? *items_ : items_.emplace(); }

  std::size_t size() const { return all().size(); }
  auto begin() const { return all().begin(); }
  auto end() const { return all().end(); }

 private:
  Rare<std::vector<T>> items_;
};

}  // namespace yonder
