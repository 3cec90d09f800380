// Whether the words of two languages are more alike than words paired by chance.
#pragma once

#include "etymon/tasks/laws/evidence.hpp"

namespace etymon::laws {

// The bits that the source words save in coding their cognates' first and last sounds. It uses no alignment, since
// alignments find likeness in any words. By chance it exceeds k about once in 2^k times at most.
double kinship_bits(const Alignments& alignments, std::span<const Phone> phones);

} // namespace etymon::laws
