"""Native FFTW on two real fields, there and back: python3 fftw.py SIZE REPEATS"""
import ctypes as c
import random
import sys

from rounds import serve

size, repeats = map(int, sys.argv[1:])
fftw = c.CDLL("libfftw3f.so.3")
fftw.fftwf_alloc_real.restype = c.POINTER(c.c_float)
fftw.fftwf_plan_dft_r2c_2d.restype = fftw.fftwf_plan_dft_c2r_2d.restype = c.c_void_p
MEASURE = 0

plans = []
for _ in "uv":
    field, spectrum, result = (fftw.fftwf_alloc_real(c.c_size_t(size * (size + 2))) for _ in range(3))
    plans += [fftw.fftwf_plan_dft_r2c_2d(size, size, field, spectrum, MEASURE),
              fftw.fftwf_plan_dft_c2r_2d(size, size, spectrum, result, MEASURE)]
    for k in range(size * size):
        field[k] = random.uniform(-1, 1)

serve(lambda: [fftw.fftwf_execute(c.c_void_p(plan)) for plan in plans], repeats)
