// The headers that a solution is compiled with, beside Clang's own.

import type { Tree } from "@yowasp/clang";
import checks from "./guest/checks.h" with { type: "text" };

const COMMON = `algorithm array bitset cassert cctype cerrno cfloat cinttypes climits cmath cstdarg cstddef
  cstdint cstdio cstdlib cstring ctime deque functional iomanip iostream iterator limits list map memory
  numeric optional queue set sstream stack stdexcept string string_view tuple type_traits typeinfo
  unordered_map unordered_set utility vector`.split(/\s+/);

/** These would double the time of a build, so each is included only if the source uses a name from it. */
const RARE = {
  any: /\bany\b/,
  atomic: /\batomic/,
  bit: /\b(popcount|count[lr]_|bit_|rot[lr]|has_single_bit)/,
  charconv: /\b(from|to)_chars\b/,
  chrono: /\bchrono/,
  complex: /\bcomplex\b/,
  format: /\bformat\b/,
  forward_list: /\bforward_list\b/,
  fstream: /fstream\b/,
  numbers: /\bnumbers\s*::/,
  random: /\b(mt19937|random_device|default_random_engine|minstd_rand)|_distribution\b/,
  ranges: /\b(ranges|views)\b/,
  regex: /regex/,
  span: /\bspan\b/,
  valarray: /\bvalarray\b/,
  variant: /\bvariant\b/,
};

export function headersFor(source: string): Tree {
  const used = Object.entries(RARE).flatMap(([header, names]) => (names.test(source) ? [header] : []));
  return {
    "checks.h": checks,
    // libc++ leaves it to this header what a failed check does, such as `front()` of an empty vector.
    __assertion_handler: "#define _LIBCPP_ASSERTION_HANDLER(message) __omok_fail(message)\n",
    // GCC's header of everything, which libc++ lacks.
    bits: { "stdc++.h": [...COMMON, ...used].map((header) => `#include <${header}>\n`).join("") },
  };
}
