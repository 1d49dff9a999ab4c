#include "op_kernel/sort/argsort.h"

#include <absl/strings/str_cat.h>

#include <algorithm>
#include <array>
#include <bit>
#include <numeric>
#include <type_traits>
#include <utility>

#include "runtime/element.h"
#include "runtime/parallel.h"
#include "runtime/scratch.h"

namespace foothill::kernel {
namespace {

constexpr int64_t kLongestRanked = 64;  // up to here, comparing all pairs beats clearing and summing the counts
constexpr int64_t kLeastChunk = 16384;
constexpr int64_t kMaxChunks = 16;

template <class Key>
struct Item {
  Key key;
  uint32_t position;
};

/// An unsigned number in the order of `value`. The zeros are equal, and so are all NaNs, above infinity.
template <class Key, class T>
Key KeyOf(T value) {
  if constexpr (std::is_unsigned_v<T>) {
    return value;
  } else if constexpr (std::is_integral_v<T>) {
    return static_cast<Key>(value) - static_cast<Key>(std::numeric_limits<T>::min());
  } else {
    using Bits = std::conditional_t<Half<T>, uint16_t, uint32_t>;
    constexpr uint32_t kSign = uint32_t{1} << (8 * sizeof(T) - 1);
    constexpr uint32_t kInfinity = std::is_same_v<T, Float16> ? 0x7C00 : Half<T> ? 0x7F80 : 0x7F800000;
    const uint32_t bits = ReadElement<Bits>(&value);
    const uint32_t magnitude = bits & ~kSign;
    const uint32_t negative = 0U - (bits / kSign);  // a mask, as a branch on the sign would be mispredicted
    return magnitude > kInfinity ? kSign + kInfinity + 1 : kSign + ((magnitude ^ negative) - negative);
  }
}

template <class Key>
struct KeyRange {
  Key least = std::numeric_limits<Key>::max();
  Key most = 0;
};

template <class Key, class T>
KeyRange<Key> LoadKeys(const ArgsortTiling& tiling, const void* row, int64_t begin, int64_t end, Item<Key>* items) {
  const Key flip = tiling.descending ? ~Key{0} : 0;
  const int64_t stride = tiling.in_stride;
  KeyRange<Key> range;
  for (int64_t i = begin; i < end; ++i) {
    const Key key = KeyOf<Key>(ReadElement<T>(row, i * stride)) ^ flip;
    items[i] = {key, static_cast<uint32_t>(i)};
    range = {std::min(range.least, key), std::max(range.most, key)};
  }
  return range;
}

template <class Key>
using KeyLoader = KeyRange<Key> (*)(const ArgsortTiling&, const void*, int64_t, int64_t, Item<Key>*);

/// Each item's place is the number of items that precede it.
template <class Key>
void RankItems(const Item<Key>* items, int length, void* out, int64_t stride) {
  std::array<Key, kLongestRanked> keys;
  for (int i = 0; i < length; ++i) keys[i] = items[i].key;
  for (int i = 0; i < length; ++i) {
    int place = 0;
    for (int j = 0; j < length; ++j) place += (keys[j] < keys[i]) | ((keys[j] == keys[i]) & (j < i));
    WriteElement<int64_t>(out, place * stride, i);
  }
}

/// Sorts rows of one length, least significant digit first. Threads share a long row by chunks.
template <class Key>
class RowSorter {
 public:
  /// `buffer` holds two rows of items.
  RowSorter(const ArgsortTiling& tiling, KeyLoader<Key> load, Item<Key>* buffer)
      : tiling_(tiling),
        load_(load),
        items_(buffer),
        spare_(buffer + tiling.length),
        chunk_(std::max(kLeastChunk, CeilDiv(tiling.length, kMaxChunks))),
        chunks_(CeilDiv(tiling.length, chunk_)),
        widest_digit_(tiling.length < 2048 ? 8 : 11),
        counts_(chunks_ << widest_digit_) {}

  void Sort(const void* row, void* out) {
    const int64_t stride = tiling_.out_stride;
    if (tiling_.length <= kLongestRanked) {
      load_(tiling_, row, 0, tiling_.length, items_);
      return RankItems(items_, static_cast<int>(tiling_.length), out, stride);
    }

    // Only the bits in which the keys' distances from the least differ need a pass.
    const auto [least, most] = Load(row);
    const int bits = std::max<int>(std::bit_width(static_cast<Key>(most - least)), 1);
    const int width = static_cast<int>(CeilDiv(bits, CeilDiv(bits, widest_digit_)));
    int shift = 0;
    for (; shift + width < bits; shift += width) {
      Distribute(least, shift, width, [to = spare_](uint32_t place, Item<Key> item) { to[place] = item; });
      std::swap(items_, spare_);
    }
    Distribute(least, shift, width, [out, stride](uint32_t place, Item<Key> item) {
      WriteElement<int64_t>(out, place * stride, item.position);
    });
  }

 private:
  KeyRange<Key> Load(const void* row) {
    std::array<KeyRange<Key>, kMaxChunks> ranges;
    ParallelRanges(tiling_.length, chunk_, [&](int64_t begin, int64_t end) {
      ranges[begin / chunk_] = load_(tiling_, row, begin, end, items_);
    });
    KeyRange<Key> all;
    for (const auto [least, most] : ranges) all = {std::min(all.least, least), std::max(all.most, most)};
    return all;
  }

  /// Calls `put(place, item)` with each item's place in the stable order of one digit.
  template <class Put>
  void Distribute(Key least, int shift, int width, Put put) {
    const int64_t digits = int64_t{1} << width;
    const auto digit_of = [least, shift, mask = static_cast<Key>(digits - 1)](Item<Key> item) {
      return ((item.key - least) >> shift) & mask;
    };
    ParallelRanges(tiling_.length, chunk_, [&](int64_t begin, int64_t end) {
      uint32_t* const counts = &counts_[begin / chunk_ * digits];
      std::fill_n(counts, digits, 0);
      std::for_each(items_ + begin, items_ + end, [=](Item<Key> item) { ++counts[digit_of(item)]; });
    });

    uint32_t* const table = counts_.data();
    const int64_t size = chunks_ * digits;
    if (chunks_ == 1) {
      std::exclusive_scan(table, table + digits, table, uint32_t{0});
    } else {
      uint32_t place = 0;
      for (int64_t digit = 0; digit < digits; ++digit) {
        for (int64_t i = digit; i < size; i += digits) place += std::exchange(table[i], place);
      }
    }

    ParallelRanges(tiling_.length, chunk_, [&](int64_t begin, int64_t end) {
      uint32_t* const places = &counts_[begin / chunk_ * digits];
      std::for_each(items_ + begin, items_ + end, [=](Item<Key> item) { put(places[digit_of(item)]++, item); });
    });
  }

  const ArgsortTiling& tiling_;
  KeyLoader<Key> load_;
  Item<Key>* items_;
  Item<Key>* spare_;
  int64_t chunk_;
  int64_t chunks_;
  int widest_digit_;
  Scratch<uint32_t> counts_;  // by chunk, then digit
};

template <class Key, class Types>
void SortRows(const ArgsortTiling& tiling, void* out, const void* in, void* buffer) {
  const KeyLoader<Key> load = VisitDtype(Types(), tiling.dtype, []<class T>(T) { return &LoadKeys<Key, T>; });
  const auto sort = [&](int64_t begin, int64_t end, Item<Key>* items) {
    RowSorter<Key> sorter(tiling, load, items);
    TileCursor row(tiling.rows, begin);
    for (int64_t i = begin; i < end; ++i, row.Next()) {
      sorter.Sort(static_cast<const std::byte*>(in) + row.offset(1) * op::SizeOf(tiling.dtype),
                  static_cast<int64_t*>(out) + row.offset(0));
    }
  };
  if (buffer != nullptr) return sort(0, tiling.rows.Count(), static_cast<Item<Key>*>(buffer));
  ParallelRanges(tiling.rows.Count(), GrainFor(8 * tiling.length), [&](int64_t begin, int64_t end) {
    const Scratch<Item<Key>> items(2 * tiling.length);
    sort(begin, end, items.data());
  });
}

}  // namespace

std::string ArgsortTiling::Describe() const {
  return absl::StrCat(rows.Count(), " rows of ", length, descending ? ", descending" : ", ascending");
}

int64_t ArgsortBufferBytes(aclDataType dtype, int64_t length) {
  const int64_t item = op::SizeOf(dtype) == 8 ? sizeof(Item<uint64_t>) : sizeof(Item<uint32_t>);
  return length <= kLeastChunk ? 0 : 2 * length * item;
}

void Argsort(const ArgsortTiling& tiling, void* out, const void* in, void* buffer) {
  if (op::SizeOf(tiling.dtype) == 8) return SortRows<uint64_t, TypeList<int64_t, uint64_t>>(tiling, out, in, buffer);
  SortRows<uint32_t, TypeList<float, Float16, BFloat16, int8_t, uint8_t, int16_t, uint16_t, int32_t, uint32_t>>(
      tiling, out, in, buffer);
}

}  // namespace foothill::kernel
