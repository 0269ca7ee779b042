// Usage: variant_perft VARIANT DEPTH. Prints the leaves from the variant's start, and the seconds.
// Every move is listed, the last ply's too.

#include <chrono>
#include <iostream>
#include <string>

#include "core/variants/variant_rules.h"

namespace {

int64_t Leaves(const arbiter::Situation& at, int depth) {
  const arbiter::MoveList moves = LegalMoves(at);
  if (depth == 1) return moves.size();
  int64_t leaves = 0;
  for (const arbiter::Move move : moves) leaves += Leaves(at.After(move), depth - 1);
  return leaves;
}

}  // namespace

int main(int argc, char** argv) {
  const std::optional<arbiter::Variant> variant =
      argc == 3 ? arbiter::FindVariant(argv[1]) : std::nullopt;
  if (!variant) return 2;
  const arbiter::Situation start = arbiter::Situation::Start(*variant);
  const auto began = std::chrono::steady_clock::now();
  const int64_t leaves = Leaves(start, static_cast<int>(std::strtol(argv[2], nullptr, 10)));
  std::cout << leaves << ' '
            << std::chrono::duration<double>(std::chrono::steady_clock::now() - began).count()
            << '\n';
}
