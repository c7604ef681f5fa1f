"""Native hypre on the Poisson problem, with its best settings: python3 hypre.py SIZE REPEATS"""
import ctypes as c
import random
import sys

from rounds import serve

n, repeats = map(int, sys.argv[1:])
mpi = c.CDLL("libmpi.so", c.RTLD_GLOBAL)
library = c.CDLL("libHYPRE.so")
mpi.MPI_Init(None, None)
world = c.byref(c.c_char.in_dll(mpi, "ompi_mpi_comm_world"))


def call(name, *arguments):
    if getattr(library, "HYPRE_Struct" + name)(*arguments):
        raise RuntimeError(name + " failed")


def create(kind, *arguments):
    handle = c.c_void_p()
    call(kind + "Create", *arguments, c.byref(handle))
    return handle


def array(kind, values):
    return (kind * len(values))(*values)


box = array(c.c_int, [0, 0]), array(c.c_int, [n - 1, n - 1])
grid = create("Grid", world, 2)
call("GridSetExtents", grid, *box)
call("GridAssemble", grid)

# Symmetric storage keeps the centre, the left and the lower neighbour. Three sides are walls, and the top is zero.
stencil = create("Stencil", 2, 3)
for entry, offset in enumerate([[0, 0], [-1, 0], [0, -1]]):
    call("StencilSetElement", stencil, entry, array(c.c_int, offset))
matrix = create("Matrix", world, grid, stencil)
call("MatrixSetSymmetric", matrix, 1)
call("MatrixInitialize", matrix)
rows = [value for j in range(n) for i in range(n)
        for value in ((i > 0) + (i < n - 1) + (j > 0) + 1 + (j == n - 1), -(i > 0), -(j > 0))]
call("MatrixSetBoxValues", matrix, *box, 3, array(c.c_int, [0, 1, 2]), array(c.c_double, rows))
call("MatrixAssemble", matrix)

b, x = create("Vector", world, grid), create("Vector", world, grid)
for vector in b, x:
    call("VectorInitialize", vector)
    call("VectorSetBoxValues", vector, *box, array(c.c_double, [random.uniform(-1, 1) for _ in range(n * n)]))
    call("VectorAssemble", vector)

iterations, residual = c.c_int(), c.c_double()


def solve():
    call("VectorSetConstantValues", x, c.c_double(0))
    cg, cycle = create("PCG", world), create("PFMG", world)
    call("PCGSetTol", cg, c.c_double(1e-5))
    call("PCGSetTwoNorm", cg, 1)
    call("PFMGSetTol", cycle, c.c_double(0))
    call("PFMGSetZeroGuess", cycle)
    # Red-black V(1,1), with non-Galerkin coarse operators.
    for name, value in dict(MaxIter=1, RelaxType=2, RAPType=1, NumPreRelax=1, NumPostRelax=1, SkipRelax=1).items():
        call("PFMGSet" + name, cycle, value)
    call("PCGSetPrecond", cg, library.HYPRE_StructPFMGSolve, library.HYPRE_StructPFMGSetup, cycle)
    call("PCGSetup", cg, matrix, b, x)
    call("PCGSolve", cg, matrix, b, x)
    call("PCGGetNumIterations", cg, c.byref(iterations))
    call("PCGGetFinalRelativeResidualNorm", cg, c.byref(residual))
    call("PCGDestroy", cg)
    call("PFMGDestroy", cycle)


serve(solve, repeats, lambda: {"iterations": iterations.value, "residual": residual.value})
mpi.MPI_Finalize()
