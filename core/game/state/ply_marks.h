#ifndef CORE_GAME_STATE_PLY_MARKS_H_
#define CORE_GAME_STATE_PLY_MARKS_H_

#include <algorithm>
#include <string>
#include <tuple>

namespace arbiter {

// A set of plies, at a bit each.
class PlyMarks {
 public:
  friend bool operator==(const PlyMarks&, const PlyMarks&) = default;
  static auto Members(auto& self) { return std::tie(self.bits_); }

  bool Has(int ply) const {
    return ply / 8 < std::ssize(bits_) && (bits_[ply / 8] >> ply % 8 & 1) != 0;
  }

  void Set(int ply, bool marked = true) {
    if (marked == Has(ply)) return;
    bits_.resize(std::max<size_t>(bits_.size(), ply / 8 + 1));
    bits_[ply / 8] = static_cast<char>(bits_[ply / 8] ^ 1 << ply % 8);
    Trim();
  }

  void ClearAfter(int ply) {
    if (ply / 8 >= std::ssize(bits_)) return;
    bits_.resize(ply / 8 + 1);
    bits_.back() = static_cast<char>(bits_.back() & ((2 << ply % 8) - 1));
    Trim();
  }

 private:
  void Trim() { bits_.erase(bits_.find_last_not_of('\0') + 1); }

  std::string bits_;
};

}  // namespace arbiter

#endif  // CORE_GAME_STATE_PLY_MARKS_H_
