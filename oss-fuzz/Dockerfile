FROM gcr.io/oss-fuzz-base/base-builder
RUN apt-get update && \
    apt-get install -y --no-install-recommends libaec-dev m4 ninja-build zlib1g-dev
RUN git clone --depth 1 --branch develop https://github.com/HDFGroup/hdf5.git && \
    git clone --depth 1 --branch main https://github.com/Unidata/netcdf-c.git && \
    git clone --depth 1 --branch dev https://github.com/DrTimothyAldenDavis/GraphBLAS.git
RUN git clone --depth 1 FILL_IN_REPOSITORY_ADDRESS scifuzz
WORKDIR $SRC/scifuzz
COPY build.sh $SRC/
