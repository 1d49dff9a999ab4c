#include "op_kernel/blend.h"

#include "op_kernel/blend_tiling_data.h"

namespace {

using namespace AscendC;

// With two buffers in each queue, a device copies one tile while it computes another.
constexpr int kBuffers = 2;

/// One block's share of the elements.
template <class T>
class BlendBlock {
 public:
  __aicore__ BlendBlock(GM_ADDR start, GM_ADDR end, GM_ADDR out, const __gm__ BlendTilingData& tiling)
      : tile_length_(tiling.tile_length), weight_(static_cast<T>(tiling.weight)) {
    const int64_t first = GetBlockIdx() * tiling.block_length;
    length_ = tiling.count - first < tiling.block_length ? tiling.count - first : tiling.block_length;
    start_.SetGlobalBuffer(reinterpret_cast<__gm__ T*>(start) + first, length_);
    end_.SetGlobalBuffer(reinterpret_cast<__gm__ T*>(end) + first, length_);
    out_.SetGlobalBuffer(reinterpret_cast<__gm__ T*>(out) + first, length_);
    pipe_.InitBuffer(start_queue_, kBuffers, tile_length_ * sizeof(T));
    pipe_.InitBuffer(end_queue_, kBuffers, tile_length_ * sizeof(T));
    pipe_.InitBuffer(out_queue_, kBuffers, tile_length_ * sizeof(T));
  }

  __aicore__ void Run() {
    for (int64_t offset = 0; offset < length_; offset += tile_length_) {
      const auto count = static_cast<uint32_t>(length_ - offset < tile_length_ ? length_ - offset : tile_length_);
      CopyIn(start_queue_, start_[offset], count);
      CopyIn(end_queue_, end_[offset], count);
      Compute(count);
      CopyOut(out_[offset], count);
    }
  }

 private:
  using InQueue = TQue<TPosition::VECIN, kBuffers>;

  /// For DataCopyPad, which moves exactly these bytes. DataCopy would round a ragged tile down to 32 of them.
  __aicore__ static DataCopyExtParams Exactly(uint32_t count) {
    return {1, static_cast<uint32_t>(count * sizeof(T)), 0, 0, 0};
  }

  __aicore__ static void CopyIn(InQueue& queue, const GlobalTensor<T>& from, uint32_t count) {
    const LocalTensor<T> tile = queue.AllocTensor<T>();
    DataCopyPad(tile, from, Exactly(count), DataCopyPadExtParams<T>());
    queue.EnQue(tile);
  }

  __aicore__ void Compute(uint32_t count) {
    LocalTensor<T> start = start_queue_.DeQue<T>();
    LocalTensor<T> end = end_queue_.DeQue<T>();
    const LocalTensor<T> out = out_queue_.AllocTensor<T>();
    Sub(out, end, start, count);
    Muls(out, out, weight_, count);
    Add(out, start, out, count);
    out_queue_.EnQue(out);
    start_queue_.FreeTensor(start);
    end_queue_.FreeTensor(end);
  }

  __aicore__ void CopyOut(const GlobalTensor<T>& to, uint32_t count) {
    LocalTensor<T> tile = out_queue_.DeQue<T>();
    DataCopyPad(to, tile, Exactly(count));
    out_queue_.FreeTensor(tile);
  }

  TPipe pipe_;
  InQueue start_queue_;
  InQueue end_queue_;
  TQue<TPosition::VECOUT, kBuffers> out_queue_;
  GlobalTensor<T> start_;
  GlobalTensor<T> end_;
  GlobalTensor<T> out_;
  int64_t length_;
  uint32_t tile_length_;
  T weight_;
};

}  // namespace

extern "C" __global__ __aicore__ void blend(GM_ADDR start, GM_ADDR end, GM_ADDR out, GM_ADDR /*workspace*/,
                                            GM_ADDR tiling) {
  const __gm__ BlendTilingData& data = *reinterpret_cast<__gm__ BlendTilingData*>(tiling);
  if (data.is_half) {
    BlendBlock<half>(start, end, out, data).Run();
  } else {
    BlendBlock<float>(start, end, out, data).Run();
  }
}
