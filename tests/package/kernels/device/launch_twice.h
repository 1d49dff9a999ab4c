#pragma once

#define LAUNCH(kernel, T) kernel<T><<<2, nullptr, stream>>>(data)

template <typename T>
__global__ __aicore__ void twice(__gm__ T* data) {
  data[AscendC::GetBlockIdx()] *= 2;
}

template <typename T>
void LaunchTwice(void* data, void* stream) {
  LAUNCH(twice, T);
}
