// Reads the HDF4 file that it is given.
#define DATAINFO_TESTER  // Before 4.3, SDgetdatainfo() is declared only with it.
#include <mfhdf.h>

// It has the version, and before 4.3 must come second.
#include <hfile.h>
#include <stdio.h>
#include <stdlib.h>

// Room for `count` elements of `type`, or NULL if that would be more than 1 MiB. The next call
// frees it.
static void* room_for(long long count, int32 type) {
  static void* room;
  int size = DFKNTsize((type | DFNT_NATIVE) & ~DFNT_LITEND);
  free(room);
  return room = count > 0 && size > 0 && count <= (1 << 20) / size ? malloc(count * size) : NULL;
}

static char name[H4_MAX_NC_NAME + 1];
static int32 type, count;
static void* room;

// step file/sets/vgroups
static void read_vgroup(int32 group) {
#if LIBVER_MAJOR * 100 + LIBVER_MINOR >= 404
  size_t size = 0;
  if (Vgetname(group, NULL, &size) != FAIL) Vgetname(group, room_for(++size, DFNT_CHAR), &size);
  if (Vgetclass(group, NULL, &size) != FAIL) Vgetclass(group, room_for(++size, DFNT_CHAR), &size);
#else
  uint16 length = 0;
  if (Vgetnamelen(group, &length) != FAIL) Vgetname(group, room_for(length + 1, DFNT_CHAR));
  if (Vgetclassnamelen(group, &length) != FAIL) Vgetclass(group, room_for(length + 1, DFNT_CHAR));
#endif
  Vgisinternal(group);
  Vgetnext(group, -1);
  for (int index = 0; index < Vnattrs(group) && index < 2000; ++index) {
    if (Vattrinfo(group, index, name, &type, &count, NULL) != FAIL &&
        (room = room_for(count, type)))
      Vgetattr(group, index, room);
  }
  count = Vntagrefs(group);
  if ((room = room_for(count, DFNT_INT32))) Vgettagrefs(group, room, room, count);
}
// end

// step file/sets/vdatas/records
static void read_records(int32 table, char* fields, int interlace) {
  int32 records = VSelts(table), size = VSsizeof(table, fields);
  if (size <= 0 || VSsetfields(table, fields) == FAIL) return;
  count = size > 4096 ? 1 : 4096 / size;
  if (count > records) count = records;
  if (!(room = room_for((long long)count * size, DFNT_CHAR))) return;
  if (VSseek(table, 0) != FAIL) VSread(table, room, count, interlace);
  if (VSseek(table, records - count) != FAIL) VSread(table, room, count, interlace);
}
// end

// step file/sets/vdatas
static void read_vdata(int32 table) {
  static char fields[VSFIELDMAX * (FIELDNAMELENMAX + 1)], title[VSNAMELENMAX + 1];
  VSgetname(table, title);
  VSgetclass(table, title);
  int field_count = VSgetfields(table, fields);
  // step file/sets/vdatas/attributes
  for (int field = _HDF_VDATA; field < field_count; ++field) {
    for (int index = 0; index < VSfnattrs(table, field); ++index) {
      if (VSattrinfo(table, field, index, name, &type, &count, NULL) != FAIL &&
          (room = room_for(count, type))) {
        VSgetattr(table, field, index, room);
      }
    }
  }
  // step file/sets/vdatas/records
  if (field_count <= 0 || VSgetexternalinfo(table, 0, NULL, NULL, NULL) > 0) return;
  VSgetdatainfo(table, 0, 0, NULL, NULL);
  read_records(table, fields, FULL_INTERLACE);
  read_records(table, fields, NO_INTERLACE);
  read_records(table, VFfieldname(table, field_count - 1), FULL_INTERLACE);
  // step file/sets/vdatas
}
// end

// step file/images/attributes
static void read_image_attributes(int32 owner, int32 attributes) {
  for (int index = 0; index < attributes && index < 2000; ++index) {
    if (GRattrinfo(owner, index, name, &type, &count) != FAIL && (room = room_for(count, type)))
      GRgetattr(owner, index, room);
  }
}
// end

// step file/images
static void read_image(int32 image) {
  int32 components, pixel_type, interlace, size[2], attributes;
  if (GRgetiminfo(image, name, &components, &pixel_type, &interlace, size, &attributes)) return;
  // step file/images/storage
  comp_coder_t coder;
  comp_info settings;
  HDF_CHUNK_DEF chunk;
  GRgetcomptype(image, &coder);
  GRgetcompinfo(image, &coder, &settings);
  GRgetchunkinfo(image, &chunk, &count);
  // step file/images/attributes
  read_image_attributes(image, attributes);
  // step file/images/palette
  int32 palette = GRgetlutid(image, 0), colours;
  if (GRgetlutinfo(palette, &colours, &type, &interlace, &count) != FAIL &&
      (room = room_for((long long)colours * count, type))) {
    GRreadlut(palette, room);
  }
  // step file/images/pixels
  // Up to 1024 pixels from the start, and from the end.
  if (size[0] <= 0 || size[1] <= 0) return;
  int32 part[2] = {size[0] < 1024 ? size[0] : 1024}, start[2] = {0, 0}, stride[2] = {2, 2};
  part[1] = size[1] < 1024 / part[0] ? size[1] : 1024 / part[0];
  int32 end[2] = {size[0] - part[0], size[1] - part[1]};
  int32 fewer[2] = {(part[0] + 1) / 2, (part[1] + 1) / 2};
  if (!(room = room_for((long long)components * part[0] * part[1], pixel_type))) return;
  GRreadimage(image, start, NULL, part, room);
  GRreqimageil(image, MFGR_INTERLACE_LINE);
  GRreadimage(image, start, stride, fewer, room);
  GRreadimage(image, end, NULL, part, room);
  // step file/images
}
// end

// step datasets/attributes
static void read_attributes(int32 owner, int32 attributes) {
  for (int index = 0; index < attributes && index < 2000; ++index) {
    if (SDattrinfo(owner, index, name, &type, &count) != FAIL && (room = room_for(count, type)))
      SDreadattr(owner, index, room);
  }
}
// end

// step datasets/conventions
// Calls that are documented to give one value copy all that an attribute holds.
static void* room_for_any_attribute(int32 dataset, int32 attributes) {
  long long most = 1;
  for (int index = 0; index < attributes; ++index) {
    if (SDattrinfo(dataset, index, name, &type, &count) != FAIL && count > most) most = count;
  }
  return room_for(most, DFNT_FLOAT64);
}
// end

// step datasets
static void read_dataset(int32 dataset) {
  int32 rank, shape[H4_MAX_VAR_DIMS], element_type, attributes;
  if (SDgetinfo(dataset, name, &rank, shape, &element_type, &attributes) == FAIL) return;
  // step datasets/attributes
  read_attributes(dataset, attributes);
  // step datasets/conventions
  SDgetdatastrs(dataset, name, name, name, name, H4_MAX_NC_NAME);
  if ((room = room_for_any_attribute(dataset, attributes))) {
    SDgetcal(dataset, room, room, room, room, room);
    SDgetfillvalue(dataset, room);
    SDgetrange(dataset, room, room);
  }
  // step datasets/storage
  comp_coder_t coder;
  comp_info settings;
  SDcheckempty(dataset, &(int){0});
  SDgetdatasize(dataset, &count, &count);
  SDgetblocksize(dataset, &count);
  SDgetcompinfo(dataset, &coder, &settings);
  // step datasets/dimensions
  for (int axis = 0; axis < rank; ++axis) {
    int32 dimension = SDgetdimid(dataset, axis);
    if (SDdiminfo(dimension, name, &count, &type, &attributes) == FAIL) continue;
    SDgetdimstrs(dimension, name, name, name, H4_MAX_NC_NAME);
    if ((room = room_for(count, type))) SDgetdimscale(dimension, room);
  }
  // step datasets/chunk
  HDF_CHUNK_DEF chunk;
  int32 flags = HDF_NONE, origin[H4_MAX_VAR_DIMS] = {0};
  SDgetchunkinfo(dataset, &chunk, &flags);
  if (!(flags & HDF_CHUNK)) {
    SDgetexternalinfo(dataset, 0, NULL, NULL, NULL);
    SDgetdatainfo(dataset, NULL, 0, 0, NULL, NULL);
  } else {
    double cells = 1;
    for (int axis = 0; axis < rank; ++axis) cells *= chunk.chunk_lengths[axis];
    SDgetdatainfo(dataset, origin, 0, 1, &count, &count);
    if (cells < 1e6 && (room = room_for(cells, element_type))) SDreadchunk(dataset, origin, room);
  }
  // step datasets/values
  // Up to 1024 elements from the start, and from the end.
  int32 start[H4_MAX_VAR_DIMS] = {0}, end[H4_MAX_VAR_DIMS] = {0}, part[H4_MAX_VAR_DIMS] = {1};
  int32 stride[H4_MAX_VAR_DIMS], fewer[H4_MAX_VAR_DIMS], elements = 1;
  for (int axis = rank - 1; axis >= 0; --axis) {
    if (shape[axis] <= 0) return;
    elements *= part[axis] = shape[axis] < 1024 / elements ? shape[axis] : 1024 / elements;
    end[axis] = shape[axis] - part[axis];
    stride[axis] = 2;
    fewer[axis] = part[axis] > 7 ? 4 : (part[axis] + 1) / 2;
  }
  if (!(room = room_for(elements, element_type))) return;
  SDreaddata(dataset, start, NULL, part, room);
  if (rank > 0) SDreaddata(dataset, start, stride, fewer, room);
  SDreaddata(dataset, end, NULL, part, room);
  // step datasets
}
// end

// step edit
// Changes a temporary copy of the file.
static void edit(const char* original) {
  static char bytes[1 << 24];
  static int32 start[H4_MAX_VAR_DIMS], count[H4_MAX_VAR_DIMS], values[2] = {1, 2};
  char path[32];
  FILE* copy = tmpfile();
  fwrite(bytes, 1, fread(bytes, 1, sizeof bytes, fopen(original, "rb")), copy);
  fflush(copy);
  snprintf(path, sizeof path, "/proc/self/fd/%d", fileno(copy));
  for (int axis = 0; axis < H4_MAX_VAR_DIMS; ++axis) count[axis] = 1;
  // step edit/datasets
  int32 sd = SDstart(path, DFACC_WRITE);
  SDsetfillmode(sd, SD_NOFILL);
  SDsetattr(sd, "added", DFNT_INT32, 1, values);
  int32 first = SDselect(sd, 0);
  SDsetattr(first, "added", DFNT_INT32, 1, values);
  SDwritedata(first, start, NULL, count, values);
  SDendaccess(first);
  int32 dataset = SDcreate(sd, "added", DFNT_INT32, 2, count);
  SDwritedata(dataset, start, NULL, count, values);
  SDendaccess(dataset);
  SDend(sd);
  // step edit
  int32 file = Hopen(path, DFACC_RDWR, 0);
  if (file == FAIL) return;
  // step edit/sets
  if (Vinitialize(file) != FAIL) {
    int32 table = VHstoredata(file, "value", (uint8*)values, 2, DFNT_INT32, "added", "added");
    int32 group = Vattach(file, Vgetid(file, -1), "w");
    Vaddtagref(group, DFTAG_VH, table);
    Vsetattr(group, "added", DFNT_INT32, 1, values);
    Vdetach(group);
    Vfinish(file);
  }
  // step edit/images
  int32 images = GRstart(file), image = GRcreate(images, "added", 1, DFNT_UINT8, 0, count);
  GRwriteimage(image, start, NULL, count, values);
  GRendaccess(image);
  GRend(images);
  // step edit/annotations
  int32 labels = ANstart(file), label = ANcreatef(labels, AN_FILE_LABEL);
  ANwriteann(label, "added", 5);
  ANendaccess(label);
  ANend(labels);
  // step edit
  Hclose(file);
}
// end

// A library without the bug may read the file or refuse it.
static int show(const char* path) {
  // step from-disk
  if (!Hishdf(path)) return 0;
  // step file
  int32 file = Hopen(path, DFACC_READ, 0);
  if (file == FAIL) return 0;
  // step file/sets
  if (Vstart(file) != FAIL) {  // That is Vinitialize().
    // step file/sets/vgroups
    for (int32 reference = -1; (reference = Vgetid(file, reference)) != FAIL;) {
      int32 group = Vattach(file, reference, "r");
      read_vgroup(group);
      Vdetach(group);
    }
    // step file/sets/vdatas
    for (int32 reference = -1; (reference = VSgetid(file, reference)) != FAIL;) {
      int32 table = VSattach(file, reference, "r");
      read_vdata(table);
      VSdetach(table);
    }
    // step file/sets
    Vend(file);  // That is Vfinish().
  }
  // step file/images
  int32 images = GRstart(file), image_count = 0, image_attributes = 0;
  GRfileinfo(images, &image_count, &image_attributes);
  // step file/images/attributes
  read_image_attributes(images, image_attributes);
  // step file/images
  for (int index = 0; index < image_count; ++index) {
    int32 image = GRselect(images, index);
    read_image(image);
    GRendaccess(image);
  }
  GRend(images);
  // step file/annotations
  int32 notes = ANstart(file), counts[4] = {0};
  ANfileinfo(notes, &counts[AN_FILE_LABEL], &counts[AN_FILE_DESC], &counts[AN_DATA_LABEL],
             &counts[AN_DATA_DESC]);
  for (int kind = 0; kind < 4; ++kind) {
    for (int index = 0; index < counts[kind]; ++index) {
      int32 note = ANselect(notes, index, kind), length = ANannlen(note);
      if (length > 0 && (room = room_for(length + 1LL, DFNT_CHAR)))
        ANreadann(note, room, length + 1);
      ANendaccess(note);
    }
  }
  ANend(notes);
  // step file/elements
  uint16 tag = 0, number = 0;
  int32 offset, length;
  while (Hfind(file, DFTAG_WILDCARD, DFREF_WILDCARD, &tag, &number, &offset, &length, DF_FORWARD) !=
         FAIL) {
    int32 access = (tag & 0xc000) == 0x4000 ? Hstartread(file, tag, number) : FAIL;
    int16 storage;
    if (Hinquire(access, NULL, NULL, NULL, &length, NULL, NULL, NULL, &storage) == FAIL) continue;
    if (length > 1024) length = 1024;
    if (storage != 2 && (room = room_for(length, DFNT_CHAR)) &&  // 2 is another file.
        Hread(access, length, room) != FAIL && Hseek(access, 0, DF_START) != FAIL) {
      Hread(access, length, room);
    }
    Hendaccess(access);
  }
  // step file
  Hclose(file);
  // step datasets
  int32 sd = SDstart(path, DFACC_READ), datasets = 0, attributes = 0;
  // step datasets/again
  if (sd == FAIL) sd = SDstart(path, DFACC_READ);
  // step datasets
  SDfileinfo(sd, &datasets, &attributes);
  // step datasets/attributes
  read_attributes(sd, attributes);
  // step datasets
  for (int index = 0; index < datasets; ++index) {
    int32 dataset = SDselect(sd, index);
    read_dataset(dataset);
    SDendaccess(dataset);
  }
  SDend(sd);
  // step edit
  edit(path);
  // end
  return 0;
}

int main(int argc, char** argv) {
  if (argc == 2 && fopen(argv[1], "rb")) return show(argv[1]);
  fputs("give the file to read\n", stderr);
  return 2;
}
