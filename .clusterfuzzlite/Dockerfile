FROM gcr.io/oss-fuzz-base/base-builder:v1
RUN apt-get update && \
    apt-get install -y --no-install-recommends libaec-dev libjpeg-dev m4 ninja-build zlib1g-dev
RUN git clone --depth 1 https://github.com/HDFGroup/hdf5.git && \
    git clone --depth 1 https://github.com/Unidata/netcdf-c.git && \
    git clone --depth 1 https://github.com/DrTimothyAldenDavis/GraphBLAS.git && \
    git clone --depth 1 https://github.com/GraphBLAS/LAGraph.git && \
    git clone --depth 1 https://github.com/HDFGroup/hdf4.git && \
    git clone --depth 1 https://github.com/HEASARC/cfitsio.git
COPY . $SRC/scifuzz
WORKDIR $SRC/scifuzz
COPY .clusterfuzzlite/build.sh $SRC/
