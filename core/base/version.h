#pragma once

#define CLDIVERGE_VERSION "0.2.1"
