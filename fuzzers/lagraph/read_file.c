// Reads the matrices in the file that it is given, with LAGraph.
// step from-grb
#include <LAGraph_demo.h>  // in src/benchmark, with src/test/include and src/utility
// end
#include <LAGraphX.h>
#include <stdio.h>

static char message[LAGRAPH_MSG_LEN];

static void use(GrB_Matrix A) {
  // step validate
  if (GxB_Matrix_fprint(A, "", GxB_SILENT, NULL) != GrB_SUCCESS) return;
  // step validate/again
  FILE* written = tmpfile();
  GrB_Matrix again = NULL;
  bool is_equal = false;
  LAGraph_MMWrite(A, written, NULL, message);
  rewind(written);
  if (LAGraph_MMRead(&again, written, message) >= 0)
    LAGraph_Matrix_IsEqual(&is_equal, A, again, message);
  fclose(written);
  GrB_Matrix_free(&again);
  if (!is_equal) {
    puts("written and read again, the matrix is wrong");
    exit(1);
  }
  // step validate/use
  GrB_Matrix C = NULL;
  GrB_Type type;
  GrB_Index rows, columns;
  GxB_Matrix_type(&type, A);
  GrB_Matrix_nrows(&rows, A);
  GrB_Matrix_ncols(&columns, A);
  // step validate/use/tuples
  static GrB_Index is[10000], js[10000], room = 10000;
  static double xs[10000];
  GrB_Matrix_extractTuples_FP64(is, js, xs, &room, A);
  // step validate/use/corners
  GrB_Index some_rows[] = {rows - 1, 0}, some_columns[] = {0, columns - 1};
  GrB_Matrix_new(&C, type, 2, 2);
  GrB_Matrix_extract(C, NULL, NULL, A, some_rows, 2, some_columns, 2, NULL);
  GrB_Matrix_free(&C);
  // step validate/use/transpose
  GrB_Matrix_new(&C, type, columns, rows);
  GrB_transpose(C, NULL, NULL, A, NULL);
  GrB_Matrix_free(&C);
  // step validate/use/reduce
  GrB_Matrix_reduce_FP64(&(double){0}, NULL, GrB_PLUS_MONOID_FP64, A, NULL);
  // step validate/use/multiply
  GrB_Matrix_new(&C, GrB_FP64, rows, rows);
  GrB_mxm(C, NULL, NULL, GrB_PLUS_TIMES_SEMIRING_FP64, A, A, GrB_DESC_T1);
  GrB_Matrix_free(&C);
  // step validate/use/serialize
  void* blob = NULL;
  GxB_Matrix_serialize(&blob, &(GrB_Index){0}, A, NULL);
  free(blob);
  // step validate/use/format
  GxB_Matrix_Option_set(A, GxB_SPARSITY_CONTROL, GxB_SPARSE);
  for (int by_column = 0; by_column < 2; ++by_column)
    GxB_Matrix_Option_set(A, GxB_FORMAT, by_column);
  GxB_Matrix_Option_set(A, GxB_SPARSITY_CONTROL, GxB_BITMAP);
  GxB_Matrix_Option_set(A, GxB_SPARSITY_CONTROL, GxB_HYPERSPARSE);
  // end
}

// A library without the bug may read the file or refuse it.
static int show(const char* path) {
  LAGraph_Init(message);
  // step from-grb
  GrB_Matrix A = NULL;
  FILE* file = fopen(path, "rb");
  if (binread(&A, file) == GrB_SUCCESS) use(A);
  GrB_Matrix_free(&A);
  // step from-market
  GrB_Matrix A = NULL;
  FILE* file = fopen(path, "r");
  if (LAGraph_MMRead(&A, file, message) >= 0) use(A);
  GrB_Matrix_free(&A);
  // step from-set
  GrB_Matrix* set = NULL;
  GrB_Index count = 0;
  char* name = NULL;
  if (LAGraph_SLoadSet((char*)path, &set, &count, &name, message) < 0) return 0;
  for (GrB_Index index = 0; index < count; ++index) use(set[index]);
  LAGraph_SFreeSet(&set, count);
  free(name);
  // end
  return 0;
}

int main(int argc, char** argv) {
  if (argc == 2 && fopen(argv[1], "rb")) return show(argv[1]);
  fputs("give the file to read\n", stderr);
  return 2;
}
