# Copyright 2026 Google LLC
#
# Licensed under the Apache License, Version 2.0 (the "License");
# you may not use this file except in compliance with the License.
# You may obtain a copy of the License at
#
#      http://www.apache.org/licenses/LICENSE-2.0
#
# Unless required by applicable law or agreed to in writing, software
# distributed under the License is distributed on an "AS IS" BASIS,
# WITHOUT WARRANTIES OR CONDITIONS OF ANY KIND, either express or implied.
# See the License for the specific language governing permissions and
# limitations under the License.
#
################################################################################

FROM gcr.io/oss-fuzz-base/base-builder:ubuntu-24-04
RUN apt-get update && \
    apt-get install -y --no-install-recommends libaec-dev libjpeg-dev m4 ninja-build zlib1g-dev
RUN git clone --depth 1 https://github.com/HDFGroup/hdf5.git && \
    git clone --depth 1 https://github.com/Unidata/netcdf-c.git && \
    git clone --depth 1 https://github.com/DrTimothyAldenDavis/GraphBLAS.git && \
    git clone --depth 1 https://github.com/GraphBLAS/LAGraph.git && \
    git clone --depth 1 https://github.com/HDFGroup/hdf4.git && \
    git clone --depth 1 https://github.com/HEASARC/cfitsio.git
RUN git clone --depth 1 FILL_IN_REPOSITORY_ADDRESS scifuzz
WORKDIR $SRC/scifuzz
COPY build.sh $SRC/
