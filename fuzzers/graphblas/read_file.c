// Reads the GraphBLAS matrix in the file that it is given.
#include <GraphBLAS.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static FILE* stream;

static void* take(size_t size) {
  void* bytes = malloc(size ? size : 1);
  fread(bytes, 1, size, stream);
  return bytes;
}

// step from-grb
static uint64_t number(int size) {
  uint64_t value = 0;
  fread(&value, size, 1, stream);
  return value;
}

static double real(void) {
  double value = 0;
  fread(&value, sizeof value, 1, stream);
  return value;
}

// The file's sizes agree with its length. Its content is left to the secure import.
static GrB_Matrix read_matrix(void) {
  GrB_Type types[] = {GrB_BOOL,  GrB_INT8,   GrB_INT16,  GrB_INT32,  GrB_INT64,
                      GrB_UINT8, GrB_UINT16, GrB_UINT32, GrB_UINT64, GrB_FP32,
                      GrB_FP64,  GxB_FC32,   GxB_FC64};
  fseek(stream, 512, SEEK_SET);
  bool python = number(4) > 1;
  fseek(stream, python ? 520 : 512, SEEK_SET);
  bool by_column = number(4);
  int kind = number(4), control = python ? number(4) : GxB_AUTO_SPARSITY;
  double hyper_switch = real(), bitmap_switch = python ? real() : 0;
  uint64_t rows = number(8), columns = number(8);
  if (!python) number(8);
  uint64_t vectors = number(8), values = number(8);
  GrB_Type type = types[number(4)];
  uint64_t size = number(8);
  bool iso = python ? number(1) : kind > 100;
  kind = kind == 0 ? GxB_SPARSE : kind % 100;

  uint64_t p_size = kind <= 2 ? 8 * (vectors + 1) : 0, h_size = kind == 1 ? 8 * vectors : 0;
  uint64_t i_size = kind <= 2 ? 8 * values : 0, b_size = kind == 4 ? rows * columns : 0;
  uint64_t x_size = size * (iso ? 1 : kind <= 2 ? values : rows * columns);
  static uint64_t *p, *h, *i;
  static int8_t* b;
  static void* x;
  p = take(p_size), h = take(h_size), i = take(i_size), b = take(b_size), x = take(x_size);
  static GrB_Descriptor secure;
  GrB_Descriptor_new(&secure);
  GxB_Desc_set(secure, GxB_IMPORT, GxB_SECURE_IMPORT);
  GrB_Matrix A = NULL;
  if (kind == GxB_HYPERSPARSE) {
    (by_column ? GxB_Matrix_import_HyperCSC : GxB_Matrix_import_HyperCSR)(
        &A, type, rows, columns, &p, &h, &i, &x, p_size, h_size, i_size, x_size, iso, vectors,
        false, secure);
  } else if (kind == GxB_SPARSE) {
    (by_column ? GxB_Matrix_import_CSC : GxB_Matrix_import_CSR)(
        &A, type, rows, columns, &p, &i, &x, p_size, i_size, x_size, iso, false, secure);
  } else if (kind == GxB_BITMAP) {
    (by_column ? GxB_Matrix_import_BitmapC : GxB_Matrix_import_BitmapR)(
        &A, type, rows, columns, &b, &x, b_size, x_size, iso, values, secure);
  } else {
    (by_column ? GxB_Matrix_import_FullC : GxB_Matrix_import_FullR)(&A, type, rows, columns, &x,
                                                                    x_size, iso, secure);
  }
  if (!A) exit(0);
  if (python) GxB_Matrix_Option_set(A, GxB_SPARSITY_CONTROL, kind);
  if (python) GxB_Matrix_Option_set(A, GxB_BITMAP_SWITCH, bitmap_switch);
  GxB_Matrix_Option_set(A, GxB_HYPER_SWITCH, hyper_switch);
  GxB_Matrix_Option_set(A, GxB_SPARSITY_CONTROL, control);
  return A;
}
// step from-blob
static GrB_Matrix read_matrix(void) {
  fseek(stream, 0, SEEK_END);
  size_t size = ftell(stream);
  rewind(stream);
  static void* blob;
  GrB_Matrix A = NULL;
  if (GxB_Matrix_deserialize(&A, NULL, blob = take(size), size, NULL) != GrB_SUCCESS ||
      GxB_Matrix_fprint(A, "", GxB_SILENT, NULL) != GrB_SUCCESS) {
    GrB_Matrix_free(&A);
    exit(0);
  }
  return A;
}
// end

// A library without the bug may read the file or refuse it.
static int show(const char* path) {
  stream = fopen(path, "rb");
  GrB_init(GrB_NONBLOCKING);
  GrB_Matrix A = read_matrix();
  // step use
  GrB_Matrix C = NULL;
  GrB_Type type;
  GrB_Index rows, columns, values;
  GxB_Matrix_type(&type, A);
  GrB_Matrix_nrows(&rows, A);
  GrB_Matrix_ncols(&columns, A);
  GrB_Matrix_nvals(&values, A);
  // step use/tuples
  static GrB_Index is[10000], js[10000];
  static double xs[10000];
  if (values <= 10000) GrB_Matrix_extractTuples_FP64(is, js, xs, &values, A);
  if (values > 0 && values <= 10000)
    GrB_Matrix_extractElement_FP64(xs, A, is[values - 1], js[values - 1]);
  // step use/submatrix
  GrB_Index last_and_first[] = {rows - 1, 0}, first_and_last[] = {0, columns - 1};
  GrB_Matrix_new(&C, type, 2, 2);
  GrB_Matrix_extract(C, NULL, NULL, A, last_and_first, 2, first_and_last, 2, NULL);
  GrB_Matrix_free(&C);
  // step use/transpose
  GrB_Matrix_new(&C, type, columns, rows);
  GrB_transpose(C, NULL, NULL, A, NULL);
  GrB_Matrix_free(&C);
  // step use/reduce
  double sum;
  GrB_Matrix_reduce_FP64(&sum, NULL, GrB_PLUS_MONOID_FP64, A, NULL);
  // step use/multiply
  GrB_Matrix_new(&C, GrB_FP64, rows, rows);
  GrB_mxm(C, NULL, NULL, GrB_PLUS_TIMES_SEMIRING_FP64, A, A, GrB_DESC_T1);
  GrB_Matrix_free(&C);
  // step use/serialize
  void* bytes = NULL;
  GxB_Matrix_serialize(&bytes, &values, A, NULL);
  free(bytes);
  // step use/format
  int orientation;
  GxB_Matrix_Option_get(A, GxB_FORMAT, &orientation);
  GxB_Matrix_Option_set(A, GxB_SPARSITY_CONTROL, GxB_SPARSE);
  GxB_Matrix_Option_set(A, GxB_FORMAT, 1 - orientation);
  GxB_Matrix_Option_set(A, GxB_SPARSITY_CONTROL, GxB_BITMAP);
  GxB_Matrix_Option_set(A, GxB_SPARSITY_CONTROL, GxB_HYPERSPARSE);
  // end
  GrB_Matrix_free(&A);
  return 0;
}

int main(int argc, char** argv) {
  if (argc == 2 && fopen(argv[1], "rb")) return show(argv[1]);
  fputs("give the file to read\n", stderr);
  return 2;
}
